// The keys that work outside the boxes.
import {decideByKey, nextDispute} from './adjudicating.js';
import {AUDIT_KEYS} from './auditing.js';
import {editColumn} from './cell.js';
import {inputById} from './dom.js';
import {select, step} from './navigation.js';
import {removeEdit, toggleMark, travel} from './operations.js';
import {togglePanel} from './panels.js';
import {state, update} from './state.js';
import {askModel, TOOL_KEYS} from './tools.js';
import {inTurn} from './turns.js';

/** @typedef {Record<string, () => unknown>} Keys */

/** @param {string} id */
const typeIn = id => () => {
  if (id === 'pattern') update({hasDrawer: true});
  inputById(id).focus();
  const end = inputById(id).value.length;
  inputById(id).setSelectionRange(id === 'note' ? end : 0, end);
};

/**
 * The boxes under the drawing are for words. An empty node has its arcs among the enhanced ones.
 * @param {'head' | 'deprel' | 'upos' | 'xpos'} column
 */
const typeInColumn = column => () => {
  if (state.row.includes('.')) editColumn(column === 'head' || column === 'deprel' ? 'deps' : column);
  else if (state.row || (state.isTall && state.panel === 'table')) editColumn(column);
  else typeIn(column)();
};

/** @param {number} by */
const sideways = by => () => inTurn(() => select(state.word + (state.view.direction === 'rtl' ? -by : by)));

/** @type {Keys} These go on while they are held down. */
const MOVING = {
  arrowleft: sideways(-1),
  arrowright: sideways(1),
  arrowup: () => inTurn(() => step(-1)),
  arrowdown: () => inTurn(() => step(1)),
  '/': typeIn('pattern'),
};
/** @type {Keys} */
const CORRECTING = {
  h: typeInColumn('head'),
  r: typeInColumn('deprel'),
  u: typeInColumn('upos'),
  x: typeInColumn('xpos'),
  n: typeIn('note'),
  t: () => togglePanel('table'),
  w: () => editColumn('form'),
  l: () => editColumn('lemma'),
  f: () => editColumn('feats'),
  e: () => editColumn('deps'),
  m: () => editColumn('misc'),
  p: () => state.server?.has_model && askModel(false),
  '?': () => togglePanel('keys'),
  d: () => toggleMark('done'),
  q: () => toggleMark('doubtful'),
  delete: removeEdit,
  escape: () => inTurn(() => select(state.word)),
};

/**
 * By the key's place where it types no Latin letter, so that an Urdu keyboard works too.
 * @param {KeyboardEvent} event
 */
const nameOf = ({key, code}) => (/^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, '')).toLowerCase();

/**
 * @param {KeyboardEvent} event
 * @returns {'undo' | 'redo' | null}
 */
export function wayOf(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !['y', 'z'].includes(nameOf(event))) return null;
  return nameOf(event) === 'y' || event.shiftKey ? 'redo' : 'undo';
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const key = nameOf(event);
  const way = wayOf(event);
  if (way && state.tab === 'correct') return () => travel(way);
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  if (Object.hasOwn(MOVING, key)) return MOVING[key];
  if (state.tab !== 'correct' || event.repeat) return null;
  const isOnAButton = key === ' ' && event.target !== document.body;
  if (state.auditRound && Object.hasOwn(AUDIT_KEYS, key) && !isOnAButton) return AUDIT_KEYS[key];
  if (state.panel === 'table' && Object.hasOwn(TOOL_KEYS, key)) return TOOL_KEYS[key];
  if (state.server?.agreement && /^[1-9]$/.test(key)) return () => decideByKey(Number(key) - 1);
  if (state.server?.agreement && key === ' ' && !isOnAButton) return () => inTurn(nextDispute);
  return Object.hasOwn(CORRECTING, key) ? CORRECTING[key] : null;
}

export function startKeys() {
  addEventListener('keydown', event => {
    if (event.target instanceof Element && event.target.closest('input, select, textarea')) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
