// Asking for what the server works out in the background. It takes no turn, so no edit waits for it.
import {capitalized, problemOf} from './notices.js';
import {ask} from './server.js';
import {state, update} from './state.js';

/** @import {Calls} from './messages' */

const SHORTEST_PAUSE = 25; // milliseconds
const LONGEST_PAUSE = 250;
/** @type {Map<string, object>} */
const latest = new Map();

/**
 * @param {string} call
 * @param {string} text
 */
const say = (call, text) => update({working: {...state.working, [call]: text}});

/** @param {keyof Calls} call */
export function giveUp(call) {
  latest.delete(call);
  say(call, '');
}

/**
 * Gives null if it fails, or once the same call is made again. `state.working` has `meanwhile`, or the failure.
 * @template {keyof Calls} Call
 * @param {Call} call
 * @param {Calls[Call][0]} message
 * @param {string} meanwhile
 * @param {(error: unknown) => void} [onFailure]
 * @returns {Promise<Calls[Call][1] | null>}
 */
export async function waitFor(call, message, meanwhile, onFailure) {
  const ticket = {};
  latest.set(call, ticket);
  say(call, meanwhile);
  for (let pause = SHORTEST_PAUSE; latest.get(call) === ticket; pause = Math.min(1.2 * pause, LONGEST_PAUSE)) {
    try {
      const answer = await ask(call, message);
      if (answer && latest.get(call) === ticket) {
        giveUp(call);
        return answer;
      }
    } catch (error) {
      if (latest.get(call) !== ticket) break;
      say(call, capitalized(problemOf(error)));
      onFailure?.(error);
      break;
    }
    await new Promise(resolve => setTimeout(resolve, pause));
  }
  return null;
}
