// Asking the server. messages.py has the calls' types.
/** @import {Calls, Refusal} from './messages' */

const token = new URLSearchParams(location.search).get('token') ?? '';

export class RefusedError extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.problem);
    this.kind = refusal.kind;
    this.theirs = refusal.theirs;
  }
}

/**
 * @template {keyof Calls} Call
 * @param {Call} call
 * @param {Calls[Call][0]} message
 * @param {boolean} keepalive Whether it goes through even if the page is closed meanwhile.
 * @returns {Promise<Calls[Call][1]>}
 */
export async function ask(call, message, keepalive = false) {
  const options = {method: 'POST', body: JSON.stringify(message), keepalive};
  const response = await fetch(`/${call}?${new URLSearchParams({token})}`, options).catch(() => null);
  if (!response || response.status === 403)
    throw new Error('the workbench has stopped, so nothing more is saved. Start it again, and open its new address');
  if (response.ok) return response.json();
  if (response.status < 500) throw new RefusedError(await response.json());
  throw new Error('the workbench has met a fault of its own; its terminal shows which');
}
