// One piece of work at a time, in the order in which the user asked. So each key acts on what the last one left.
import {capitalized, isTakenIn, problemOf, tell, withdraw} from './notices.js';
import {state, update} from './state.js';

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let waiting = 0;

export const othersAreWaiting = () => waiting > 1;

/**
 * @template T
 * @param {() => T | Promise<T>} work
 */
export function inTurn(work) {
  waiting++;
  const result = last.then(work).finally(() => waiting--);
  last = result.catch(error => tell('failure', capitalized(problemOf(error))));
  return result;
}

/**
 * The same for work that saves something. If it does, the notices that the user had before them are over.
 * @param {() => Promise<boolean>} save
 */
export function saveInTurn(save) {
  const seen = new Set([...state.notices.values()].filter(isTakenIn));
  update({unanswered: state.unanswered + 1});
  inTurn(async () => {
    try {
      if (!(await save())) return;
      update({hasSaved: true});
      withdraw(notice => seen.has(notice) && notice.lasts === 'until the next edit');
    } finally {
      update({unanswered: state.unanswered - 1});
    }
  });
}
