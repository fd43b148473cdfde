// The sentence's comments and rows as a table. Its cells are text; cell.js lays a box over the one that is typed in.
import {addEnhancedArc, columnsOf, editColumn, rowIds, selectRow} from './cell.js';
import {byId, element} from './dom.js';
import {faults} from './faults.js';
import {COLUMNS, shown} from './operations.js';
import {state, watch} from './state.js';

/** @import {Line, WordView} from './messages' */
/** @import {Column} from './state.js' */

/** @type {Record<Column, [string, number]>} With each one's share of the width. */
const HEADINGS = {
  form: ['Form', 10],
  lemma: ['Lemma', 9],
  upos: ['UPOS', 6],
  xpos: ['XPOS', 6],
  feats: ['Features', 28],
  head: ['Head', 5],
  deprel: ['Relation', 9],
  deps: ['Enhanced', 11],
  misc: ['MISC', 11.5],
};

/**
 * @param {Line | WordView} line
 * @param {Column} column
 */
function cellOf(line, column) {
  const text = shown(line[column]);
  const cell = element(
    'td',
    {title: text},
    element('bdi', {dir: ['form', 'lemma'].includes(column) ? 'auto' : 'ltr'}, text),
  );
  if (columnsOf(line.id).includes(column)) cell.dataset.column = column;
  if (!('edited' in line)) return cell;
  const aspect = column === 'head' || column === 'deprel' ? 'arc' : column;
  cell.classList.toggle('edited', line.edited.includes(column));
  cell.classList.toggle(
    'undecided',
    line.undecided.some(own => own === aspect),
  );
  return cell;
}

/** @param {string} id */
function rowOf(id) {
  const {comments, words, extra_rows: extraRows} = state.view;
  const line = [...words, ...extraRows].find(own => own.id === id);
  const row = element('tr', {}, element('td', {}, line ? id : '#'));
  row.dataset.id = id;
  if (line) {
    row.className = id.includes('-') ? 'token' : id.includes('.') ? 'empty' : '';
    row.append(...COLUMNS.map(column => cellOf(line, column)));
    return row;
  }
  const text = comments[Number(id.slice(1))]?.slice(1).trim() ?? 'Add a comment…';
  const cell = element('td', {colSpan: COLUMNS.length, title: text}, text);
  cell.dataset.column = 'form';
  row.className = 'comment';
  row.append(cell);
  return row;
}

function showTable() {
  if (state.panel !== 'table') return;
  const headings = COLUMNS.map(column => {
    const [title, share] = HEADINGS[column];
    const heading = element('th', {}, title);
    heading.style.width = `${share}%`;
    return heading;
  });
  byId('table').replaceChildren(element('tr', {}, element('th', {}, 'ID'), ...headings), ...rowIds().map(rowOf));
}

function markRows() {
  const faulty = faults().map(({row}) => row);
  for (const row of byId('table').querySelectorAll('tr')) {
    const id = row.dataset.id ?? '';
    row.classList.toggle('selected', id === (state.row || String(state.word)));
    row.classList.toggle('match', state.view.matches.includes(Number(id)));
    row.classList.toggle('faulty', Boolean(id) && faulty.includes(id));
  }
}

/** A sentence that is opened starts at its words, and not at its comments. */
function scrollToRow(isNew = false) {
  const row = byId('table').querySelector('.selected');
  if (!(row instanceof HTMLElement)) return;
  const sheet = byId('sheet');
  const lineHeight = byId('table').querySelector('tr')?.offsetHeight ?? 0;
  const highest = row.offsetTop - lineHeight; // the headings cover one line
  const lowest = row.offsetTop + row.offsetHeight - sheet.clientHeight;
  const wanted = isNew ? (state.view.comments.length - 1) * lineHeight : sheet.scrollTop;
  sheet.scrollTop = Math.max(Math.min(wanted, highest), lowest);
}

/** @param {MouseEvent} event */
function click({target}) {
  if (!(target instanceof Element)) return;
  const id = target.closest('tr')?.dataset.id;
  const column = COLUMNS.find(own => own === target.closest('td')?.dataset.column);
  if (!id) return;
  if (state.isPickingEnhanced && /^[\d.]+$/.test(id)) return addEnhancedArc(id);
  selectRow(id);
  if (column) editColumn(column, {isPlaced: true});
}

export function startTable() {
  watch(() => [state.view, state.panel], showTable);
  watch(() => [state.view, state.panel, state.word, state.row, state.verdict], markRows);
  watch(
    () => [state.visit, state.panel],
    () => scrollToRow(true),
  );
  watch(() => [state.word, state.row, state.cell], scrollToRow);
  new ResizeObserver(() => scrollToRow()).observe(byId('sheet'));
  byId('table').addEventListener('click', click);
}
