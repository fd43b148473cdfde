// The side of the page: the filter, the list of sentences, the progress, and the corrections that are not applied.
import {button, byId, download, element, find, inputById, onClick, plural, words} from './dom.js';
import {firstRow, open, reopen} from './navigation.js';
import {capitalized, problemOf, tell, withdrawTopic} from './notices.js';
import {ask} from './server.js';
import {state, update, watch} from './state.js';
import {inTurn} from './turns.js';

/** @import {Opening, Row, Unapplied} from './messages' */

const ROWS = 60;
const ROWS_ABOVE = 5;
let latestListing = 0;

/**
 * It does not wait for its turn, since a rare pattern takes long to find. A later listing ends it.
 * @param {number} start
 * @param {number} count
 * @param {Row[]} kept The rows before `from`.
 * @param {number} from
 */
async function list(start, count, kept = [], from = start) {
  const listing = ++latestListing;
  const {filter} = state;
  let rows = kept;
  try {
    for (let next = /** @type {number | null} */ (from); next !== null && rows.length < count; ) {
      const page = await ask('rows', {...filter, start: next, most: count - rows.length});
      if (listing !== latestListing) return;
      rows = [...rows, ...page.rows];
      next = page.next;
      const isWhole = next === null || rows.length >= count;
      if (isWhole || rows.length > state.list.rows.length) update({list: {rows, start, next}});
    }
  } catch (error) {
    tell('server', capitalized(problemOf(error)));
  }
}

export const listAgain = () => list(state.list.start, Math.max(ROWS, state.list.rows.length));

function listMore() {
  const {rows, start, next} = state.list;
  if (next !== null) list(start, rows.length + ROWS, rows, next);
}

async function listEarlier() {
  const {start, rows} = state.list;
  const page = await ask('rows', {...state.filter, start: start - 1, backwards: true, most: ROWS});
  await list(page.next === null ? 0 : page.next + 1, rows.length + page.rows.length + 1);
}

/**
 * An edit may have taken a sentence into the filter, or out of it.
 * @param {number} number
 */
export async function listOne(number) {
  const found = await ask('rows', {...state.filter, start: number, end: number + 1});
  const {rows, start, next} = state.list;
  if (number < start || (next !== null && number >= next)) return;
  const others = rows.filter(row => row.number !== number);
  update({list: {start, next, rows: [...others, ...found.rows].sort((a, b) => a.number - b.number)}});
}

/** The list goes with the open sentence, however that was reached. */
function follow() {
  const {number, name} = state.view;
  const {start, next} = state.list;
  if (!name.key) return;
  if (next && number >= next && number < next + ROWS_ABOVE) listMore();
  else if (number < start || (next !== null && number >= next)) list(Math.max(0, number - ROWS_ABOVE), ROWS);
}

/** @param {Opening} opening */
function go(opening) {
  update({hasDrawer: false});
  inTurn(() => open(opening));
}

function showRows() {
  const rows = state.list.rows.map(({name, id, number, excerpt, standing}) => {
    const row = button(() => go({name, number}), element('small', {}, id), words(excerpt));
    row.className = standing;
    row.dataset.number = String(number);
    return row;
  });
  const nothing = state.list.next === null ? 'No sentence fits.' : 'Looking…';
  byId('list').replaceChildren(...(rows.length ? rows : [element('p', {className: 'faint'}, nothing)]));
  byId('more').hidden = state.list.next === null || !rows.length;
  byId('earlier').hidden = !state.list.start;
}

const currentRow = () => byId('list').querySelector(`[data-number="${state.view.number}"]`);

function markRow() {
  byId('list').querySelector('.current')?.classList.remove('current');
  currentRow()?.classList.add('current');
}

function showProgress() {
  if (!state.server) return;
  const {done, count, left_out: leftOut, to_review: toReview} = state.server;
  const parts = [
    `${done.toLocaleString('en')} of ${(count - leftOut).toLocaleString('en')} done`,
    leftOut && `${leftOut.toLocaleString('en')} left out`,
    toReview && `${toReview} to look at again`,
  ];
  byId('progress').textContent = parts.filter(Boolean).join(', ');
}

/** @param {Unapplied} correction */
function unappliedBox({name, number, excerpt, edits, why}) {
  const remove = () => inTurn(() => ask('remove_orphan', name));
  const confirm = () =>
    tell('orphan', `Remove the corrections of ${name.id} (${edits}) for good?`, {actions: {Remove: remove, Keep() {}}});
  const action = number === null ? button(confirm, 'Remove') : button(() => go({number}), 'Open');
  const reason = element('small', {className: 'faint'}, capitalized(why));
  return element('div', {}, element('b', {}, name.id), words(excerpt), element('div', {}, edits), reason, action);
}

function showUnapplied() {
  const count = state.server?.unapplied_count ?? 0;
  byId('unapplied').hidden = !count;
  byId('unapplied-count').textContent = `Not applied: ${plural(count, 'sentence')}`;
  byId('unapplied-list').replaceChildren(...(state.server?.unapplied ?? []).map(unappliedBox));
  const show = () => {
    find('unapplied', HTMLDetailsElement).open = true;
    update({hasDrawer: true});
  };
  const text = `The corrections of ${plural(count, 'sentence')} no longer fit. They are kept, but not applied`;
  if (count) tell('unapplied', text, {actions: {Show: show, Close() {}}, lasts: 'until closed'});
  else withdrawTopic('unapplied');
}

function changeFilter() {
  const pattern = inputById('pattern').value;
  const group = pattern === state.filter.pattern ? state.filter : {keys: '', values: []};
  return filterBy({...group, pattern, show: find('show', HTMLSelectElement).value});
}

/** @param {typeof state.filter} filter */
export async function filterBy(filter) {
  try {
    await ask('rows', {...filter, end: 1});
  } catch (error) {
    return tell('pattern', capitalized(problemOf(error)));
  }
  withdrawTopic('pattern');
  update({filter, list: {rows: [], start: 0, next: 0}});
  list(0, ROWS);
  await reopen();
  const first = filter.pattern.trim() && !state.view.matches.length && (await firstRow({...filter, start: 0}, true));
  if (first) await open({name: first.name, number: first.number});
}

async function downloadSample() {
  const seed = inputById('seed').value;
  const text = await ask('sample', {size: inputById('size').value, seed});
  withdrawTopic('failure');
  download(`sample-${seed}.conllu`, text);
}

export function startList() {
  watch(() => [state.list], showRows);
  watch(() => [state.list, state.view.number], markRow);
  watch(
    () => [state.visit, state.list.start, Boolean(currentRow()), state.hasDrawer],
    () => currentRow()?.scrollIntoView({block: 'nearest'}),
  );
  watch(() => [state.visit], follow);
  watch(() => [state.server], showProgress);
  watch(() => [JSON.stringify(state.server?.unapplied), state.server?.unapplied_count], showUnapplied);
  watch(
    () => [state.filter],
    () => {
      inputById('pattern').value = state.filter.pattern;
      find('show', HTMLSelectElement).value = state.filter.show;
      byId('group').hidden = !state.filter.values.length;
      byId('group').textContent = `Only ${state.filter.values.join(', ')} ✕`;
    },
  );
  watch(
    () => [state.hasDrawer],
    () => byId('side').classList.toggle('open', state.hasDrawer),
  );
  for (const id of ['pattern', 'show'])
    byId(id).addEventListener('change', () => {
      byId(id).blur();
      inTurn(changeFilter);
    });
  byId('goto').addEventListener('change', () => {
    const id = inputById('goto').value;
    inputById('goto').value = '';
    byId('goto').blur();
    if (id.trim()) go({id});
  });
  onClick(byId('drawer'), () => update({hasDrawer: !state.hasDrawer}));
  onClick(byId('group'), () => inTurn(() => filterBy({...state.filter, values: []})));
  onClick(byId('more'), listMore);
  onClick(byId('earlier'), () => inTurn(listEarlier));
  onClick(byId('sample'), () => inTurn(downloadSample));
}
