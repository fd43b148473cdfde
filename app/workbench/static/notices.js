// Messages to the user, and the word in the header that says whether all is saved.
import {button, byId, element} from './dom.js';
import {isUnsaved, state, update, watch} from './state.js';

/** @import {Notice} from './state.js' */

const MILLISECONDS_TO_READ = 3000;

/**
 * A notice replaces an earlier one on the same topic. One that `isLoss` tells of an edit that is not saved.
 * @param {string} topic
 * @param {string} text
 * @param {Partial<Notice>} more
 */
export function tell(topic, text, more = {}) {
  const sentence = text.replace(/[.?]?$/, end => end || '.');
  if (state.notices.get(topic)?.text === sentence && !more.actions) return;
  /** @type {Notice} */
  const notice = {
    text: sentence,
    actions: {Close() {}},
    lasts: 'until the next edit',
    isLoss: false,
    at: Date.now(),
    ...more,
  };
  update({notices: new Map(state.notices).set(topic, notice)});
}

/** @param {(notice: Notice, topic: string) => boolean} isOver */
export function withdraw(isOver) {
  const notices = new Map([...state.notices].filter(([topic, notice]) => !isOver(notice, topic)));
  if (notices.size < state.notices.size) update({notices});
}

/** @param {string} over */
export const withdrawTopic = over => withdraw((_, topic) => topic === over);

/**
 * One about an edit that is not saved must have been there long enough to be read.
 * @param {Notice} notice
 */
export const isTakenIn = ({isLoss, at}) => !isLoss || Date.now() - at > MILLISECONDS_TO_READ;

/** @param {unknown} error */
export const problemOf = error => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export const capitalized = text => text.replace(/^[a-z]+ /, word => word[0].toUpperCase() + word.slice(1));

export function savingStatus() {
  const buffers = [...state.buffers.values()];
  const {note, ...labels} = state.drafts;
  if ([...state.notices.values()].some(notice => notice.isLoss) || buffers.some(buffer => buffer.theirs))
    return 'Not saved';
  if (state.unanswered || buffers.some(isUnsaved)) return 'Saving…';
  if (Object.values(labels).some(Boolean)) return 'Enter saves';
  return state.hasSaved ? 'Saved' : '';
}

function showNotices() {
  const boxes = [...state.notices].map(([topic, {text, actions}]) => {
    const buttons = Object.entries(actions).map(([title, act]) =>
      button(() => {
        withdrawTopic(topic);
        act();
      }, title),
    );
    return element('div', {className: 'row'}, element('span', {}, text), ...buttons);
  });
  byId('banner').replaceChildren(...boxes);
}

function showStatus() {
  const status = savingStatus();
  if (byId('saved').textContent !== status) byId('saved').textContent = status;
  byId('saved').classList.toggle('lost', status === 'Not saved');
}

export function startNotices() {
  watch(() => [state.notices], showNotices);
  watch(null, showStatus);
  addEventListener('beforeunload', event => {
    const awaitsChoice = [...state.notices.values()].some(({isLoss, lasts}) => isLoss && lasts === 'until closed');
    if (
      awaitsChoice ||
      ['Saving…', 'Enter saves'].includes(savingStatus()) ||
      [...state.buffers.values()].some(isUnsaved)
    )
      event.preventDefault();
  });
}
