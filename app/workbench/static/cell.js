// The one box in which the table is typed. It lies over a cell, so redrawing the table never disturbs it.
import {completionKey, onChoosing} from './completion.js';
import {byId, inputById} from './dom.js';
import {completed, saveColumn} from './fields.js';
import {open, select} from './navigation.js';
import {COLUMNS, currentTarget, operate} from './operations.js';
import {ask} from './server.js';
import {isSameName, state, update, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';

/** @import {Name} from './messages' */
/** @import {Column, Recutting, Target} from './state.js' */

const LISTS = ['feats', 'deps', 'misc'];
const LEAST_WIDTH = {list: 560, other: 130};
/** @type {Record<Recutting, string>} */
const REQUESTS = {
  split: 'Type a space where the word is to be split. Parts that do not spell it become a multiword token.',
  insert: 'Type the word that is to come after this one.',
  token: 'Type how the text spells this word and the next together.',
};
const box = inputById('cell');
/** Whether the box is where the user means it. After a key, earlier keys may still move the selection. */
let isPlaced = true;

const selectedId = () => state.row || String(state.word);
const target = () => currentTarget(state.word, state.row);

/** In the table's order. The last comment is one that is yet to be written. */
export function rowIds() {
  const {comments, words, extra_rows: extraRows} = state.view;
  /** @param {string} start */
  const extra = start => extraRows.map(({id}) => id).filter(id => id.startsWith(start));
  const rows = words.flatMap(({id}) => [...extra(`${id}-`), id, ...extra(`${id}.`)]);
  return [...[...comments, ''].map((_, place) => `#${place}`), ...extra('0.'), ...rows];
}

/**
 * Those that can be edited in a row.
 * @param {string} id
 * @returns {Column[]}
 */
export function columnsOf(id) {
  if (id.startsWith('#')) return ['form'];
  if (id.includes('-')) return ['form', 'feats', 'misc'];
  return id.includes('.') ? COLUMNS.filter(column => column !== 'head' && column !== 'deprel') : COLUMNS;
}

/** @param {string} id */
export function selectRow(id) {
  select(id.startsWith('#') ? state.word : Number.parseInt(id, 10));
  if (!/^\d+$/.test(id)) update({row: id});
}

/**
 * @param {Column} column
 * @param {{isPlaced?: boolean, recutting?: Recutting}} how
 */
export function editColumn(column, how = {}) {
  finish('save');
  isPlaced = Boolean(how.isPlaced);
  if (!isPlaced)
    inTurn(() => {
      isPlaced = true;
      update({isPicking: false, row: columnsOf(selectedId()).includes(column) && !how.recutting ? state.row : ''});
    });
  byId('table-panel').hidden = box.hidden = false;
  box.focus({preventScroll: true});
  update({panel: 'table', cell: {column, recutting: how.recutting}, isPicking: false, isPickingEnhanced: false});
  showValue();
}

/**
 * After a refusal, the text is back in its cell.
 * @param {Name} sentence
 * @param {string} id
 * @param {Column} column
 * @param {string} text
 */
export async function typeAgain(sentence, id, column, text) {
  if (!isSameName(sentence, state.view.name)) await inTurn(() => open({name: sentence}));
  selectRow(id);
  editColumn(column, {isPlaced: true});
  box.value = text;
  box.scrollLeft = box.scrollWidth;
  startDraft();
}

/**
 * The box opens with all but the label.
 * @param {string} head
 */
export function addEnhancedArc(head) {
  const {seen} = target();
  const own = seen.deps || (seen.head && seen.deprel && `${seen.head}:${seen.deprel}`);
  editColumn('deps', {isPlaced: true});
  box.value = `${own}${own && '|'}${head}:`;
  onTyping();
}

/**
 * What the box holds before anything is typed. A list is ready for one more item.
 * @param {Target} meant
 */
function untouched({seen, form, word, row} = target(), cell = state.cell) {
  if (row.startsWith('#')) return seen.comment.slice(1).trim();
  const value = cell?.column === 'form' ? form : seen[cell?.column ?? 'form'];
  switch (cell?.recutting) {
    case 'insert':
      return '';
    case 'token':
      return tokenAt(word).form + tokenAt(tokenAt(word).last + 1).form;
    default:
      return value && LISTS.includes(cell?.column ?? '') ? `${value}|` : value;
  }
}

/** @param {number} word */
function tokenAt(word) {
  for (const {id, form} of state.view.extra_rows) {
    const [first, last] = id.split('-').map(Number);
    if (first <= word && word <= last) return {form, last};
  }
  return {form: state.view.words[word - 1]?.form ?? '', last: word};
}

/** Typing replaces a single value, and adds to a list. */
function showValue() {
  box.value = untouched();
  box.dir = ['form', 'lemma'].includes(state.cell?.column ?? '') && !state.row.startsWith('#') ? 'auto' : 'ltr';
  const isAppending =
    LISTS.includes(state.cell?.column ?? '') || state.row.startsWith('#') || state.cell?.recutting === 'split';
  box.setSelectionRange(isAppending ? box.value.length : 0, box.value.length);
  if (isAppending) box.scrollLeft = box.scrollWidth;
}

function showBox() {
  const {cell, drafts} = state;
  const holder = cell && byId('table').querySelector(`.selected [data-column=${cell.column}]`);
  byId('table-hint').textContent = hint();
  box.hidden = !cell;
  if (!(cell && holder instanceof HTMLElement)) return;
  if (!drafts.cell && box.value !== untouched()) showValue();
  const sheet = byId('sheet');
  const least = LISTS.includes(cell.column) ? LEAST_WIDTH.list : LEAST_WIDTH.other;
  const width = Math.min(Math.max(holder.offsetWidth, cell.column === 'head' ? 0 : least), sheet.clientWidth);
  const left = Math.min(holder.offsetLeft, byId('table').offsetWidth - width);
  Object.assign(box.style, {left: `${left}px`, top: `${holder.offsetTop}px`, width: `${width}px`});
  sheet.scrollLeft = Math.max(Math.min(sheet.scrollLeft, left), left + width - sheet.clientWidth);
}

function hint() {
  const {cell, drafts, row, working} = state;
  if (!cell) return working.completion || 'Click a cell to edit it.';
  if (cell.recutting) return `${REQUESTS[cell.recutting]} Enter saves, and Esc cancels.`;
  if (row.startsWith('#')) return 'As in text_en = … Enter saves, and Esc cancels. An empty line is removed.';
  const typed = drafts.cell?.text.trim();
  const meant = typed && completed(cell.column, typed) !== typed ? ` ${completed(cell.column, typed)}` : '';
  const moving = state.completions
    ? '↓ picks a choice, and Tab takes it'
    : 'Tab and ↑ ↓ move on; Ctrl+Space offers choices';
  return `Enter saves${meant}, and Esc cancels. ${moving}.`;
}

function startDraft() {
  const draft = state.drafts.cell ?? {
    text: '',
    base: untouched(),
    target: isPlaced ? Promise.resolve(target()) : inTurn(target),
  };
  draft.text = box.value;
  update({drafts: {...state.drafts, cell: draft}, completions: null});
}

function onTyping() {
  startDraft();
  if (box.value) offerChoices();
}

async function offerChoices() {
  const {cell, row} = state;
  if (!cell || cell.column === 'head' || cell.column === 'form' || row.startsWith('#')) return;
  const before = box.value.slice(0, box.selectionEnd ?? 0);
  const text = box.value;
  const found = await ask('choices', {column: cell.column, before, form: target().form}).catch(() => null);
  if (found?.choices.length && cell === state.cell && text === box.value)
    update({completions: {...found, at: before.length, chosen: null}});
}

/** @param {string} choice */
function choose(choice) {
  if (!state.completions) return;
  const {at, typed} = state.completions;
  box.setRangeText(choice, at - typed.length, at, 'end');
  startDraft();
  if (choice.endsWith('=')) offerChoices();
}

/**
 * @param {Target} meant
 * @param {NonNullable<typeof state.cell>} cell
 * @param {string} text
 */
async function save(meant, {column, recutting}, text) {
  const {sentence, word, form, row, numbering, seen} = meant;
  if (row.startsWith('#')) return operate(sentence, {do: 'Comment', old: seen.comment, text});
  if (!recutting) return saveColumn(meant, column, text);
  const isSaved = await operate(sentence, {do: 'Recut', how: recutting, word, form, numbering, text});
  const isStillThere = isSameName(sentence, state.view.name) && state.word === word && !state.cell;
  if (isSaved && isStillThere && recutting !== 'token') select(word + 1); // it needs its arc
  return isSaved;
}

/** @param {'save' | 'cancel'} how */
function finish(how) {
  const {cell} = state;
  const draft = state.drafts.cell;
  if (!draft) return;
  if (cell && how === 'save')
    saveInTurn(async () => {
      const meant = await draft.target;
      const {text, base = ''} = draft;
      // What was added to a list is added to the list that the word has by now, which an earlier key may have changed.
      const isAdded = LISTS.includes(cell.column) && text.startsWith(base);
      return save(meant, cell, isAdded ? untouched(meant, cell) + text.slice(base.length) : text);
    });
  update({drafts: {...state.drafts, cell: undefined}, completions: null});
}

/** @param {number} by */
function changeRow(by) {
  const column = state.cell?.column ?? 'form';
  const move = () => {
    const ids = rowIds().filter(id => columnsOf(id).includes(column));
    selectRow(ids[ids.indexOf(selectedId()) + by] ?? selectedId());
  };
  finish('save');
  if (isPlaced) move();
  else inTurn(move);
  editColumn(column, {isPlaced});
}

/** @param {number} by */
function changeColumn(by) {
  const columns = columnsOf(selectedId());
  const place = columns.indexOf(state.cell?.column ?? 'form');
  const isRespelled = state.cell?.column === 'form' && Boolean(state.drafts.cell); // the next edit must name the new form
  editColumn(columns[place + by] ?? columns[place], {isPlaced: isPlaced && !isRespelled});
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const {key, shiftKey, isComposing} = event;
  if (isComposing) return;
  const isRecutting = Boolean(state.cell?.recutting);
  // A new lemma may well be the start of a known one, so there Tab takes only a choice that the arrows have made.
  const keepsTheTyped =
    key === 'Escape' || (key === 'Tab' && state.cell?.column === 'lemma' && state.completions?.chosen === null);
  if (!keepsTheTyped && completionKey(event, choose, offerChoices)) event.preventDefault();
  else if (key === 'Enter' || key === 'Escape') {
    if (key === 'Enter' && state.cell?.recutting === 'token') startDraft();
    finish(key === 'Enter' ? 'save' : 'cancel');
    box.blur();
  } else if (!isRecutting && ['Tab', 'ArrowUp', 'ArrowDown'].includes(key)) {
    event.preventDefault();
    if (key === 'Tab') changeColumn(shiftKey ? -1 : 1);
    else changeRow(key === 'ArrowUp' ? -1 : 1);
  }
}

export function startCell() {
  watch(
    () => [
      state.view,
      state.panel,
      state.word,
      state.row,
      state.cell,
      state.drafts,
      state.working,
      state.completions,
      state.isTall,
    ],
    showBox,
  );
  addEventListener('resize', showBox);
  box.addEventListener('input', onTyping);
  box.addEventListener('keydown', onKey);
  // Going to another window is no sign that a value is complete.
  box.addEventListener('blur', () => {
    if (document.activeElement === box) return;
    finish('save');
    update({cell: null, completions: null});
  });
  onChoosing('correct', choose);
}
