// Which sentence and word are open. The address remembers them, with the tab, the filter and the rule file.
import {tell, withdrawTopic} from './notices.js';
import {ask} from './server.js';
import {state, update, watch, wordCount} from './state.js';

/** @import {Listing, Opening, View} from './messages' */

const NOTHING_CHOSEN = /** @type {const} */ ({isPicking: false, isPickingEnhanced: false, row: '', aspect: ''});

/**
 * The word that needs the user most.
 * @param {View} view
 */
function firstWord(view) {
  const undecided = view.words.findIndex(word => word.undecided.length) + 1;
  return view.matches[0] ?? (undecided || (state.tab === 'rules' ? 0 : 1));
}

/**
 * @param {View} view
 * @param {number} [word]
 */
export function showAnother(view, word) {
  state.view = view;
  update({visit: state.visit + 1, word: Math.min(word || firstWord(view), wordCount()), ...NOTHING_CHOSEN});
}

/** @param {View} view */
export function showAgain(view) {
  if (JSON.stringify(view) === JSON.stringify(state.view)) return;
  state.view = view;
  const hasRow = state.row.startsWith('#') || view.extra_rows.some(({id}) => id === state.row);
  update({word: Math.min(state.word, wordCount()), row: hasRow ? state.row : ''});
}

/**
 * @param {Opening} opening
 * @param {number} [word]
 */
export async function open(opening, word) {
  const view = await ask('open', {...opening, ...state.filter});
  withdrawTopic('failure');
  const id = opening.name?.part || opening.name?.id;
  if (view.is_other)
    tell('gone', `${id} has changed, has been joined, or is gone. Here is what now stands in its place`);
  showAnother(view, view.is_other ? 0 : word);
}

/** After the input, the rules or the corrections have changed. */
export async function reopen() {
  const {name, number} = state.view;
  if (!name.key) return open({number});
  const view = await ask('open', {name, number, ...state.filter});
  if (view.is_other) await open({name, number});
  else showAgain(view);
}

/**
 * @param {number} word
 * @param {boolean} isPicking
 */
export function select(word, isPicking = false) {
  update({word: Math.max(1, Math.min(word, wordCount())), ...NOTHING_CHOSEN, isPicking});
}

/**
 * @param {Listing} listing
 * @param {boolean} isBrief Whether to look only for a moment.
 */
export async function firstRow(listing, isBrief = false) {
  for (let start = listing.start ?? null; start !== null; ) {
    const {rows, next} = await ask('rows', {...listing, start, most: 1});
    if (rows.length) return rows[0];
    start = isBrief ? null : next;
  }
  return null;
}

/**
 * To the nearest sentence that passes the filter.
 * @param {1 | -1} by
 */
export async function step(by) {
  const row = await firstRow({...state.filter, start: state.view.number + by, backwards: by < 0});
  if (row) await open({name: row.name, number: row.number});
}

export function remembered() {
  const values = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key */
  const get = key => values.get(key) ?? '';
  /** @param {string} key */
  const count = key => (/^\d{1,9}$/.test(get(key)) ? Number(get(key)) : 0);
  const opening = {
    name: {id: get('id'), key: get('key'), twins: count('twins'), part: get('part')},
    number: count('number'),
  };
  const filter = {pattern: get('pattern'), show: get('show'), keys: '', values: []};
  const panel = /** @type {const} */ (['table', 'matches', 'keys']).find(name => name === get('panel'));
  return get('key') ? {opening, filter, word: count('word'), tab: get('tab'), file: get('file'), panel} : null;
}

function remember() {
  const {view, word, tab, filter, file, panel} = state;
  if (!view.name.key) return;
  const values = {
    ...view.name,
    number: view.number,
    word,
    tab,
    pattern: filter.pattern,
    show: filter.show,
    file,
    panel,
  };
  const given = Object.entries(values).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  history.replaceState(null, '', `#${new URLSearchParams(given)}`);
}

export function startNavigation() {
  watch(() => [state.view, state.word, state.tab, state.filter, state.file, state.panel], remember);
}
