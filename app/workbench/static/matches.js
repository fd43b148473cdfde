// All the matches of the pattern: counted by groups, and edited together after a preview.
import {button, buttonById, byId, element, find, inputById, onClick, plural, table, words} from './dom.js';
import {completed} from './fields.js';
import {filterBy} from './list.js';
import {open} from './navigation.js';
import {problemOf, tell} from './notices.js';
import {editAll} from './operations.js';
import {RefusedError} from './server.js';
import {state, update, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';
import {giveUp, waitFor} from './waiting.js';

/** @import {Hit, Sweep} from './messages' */

const KEYS = ['lemma', 'form', 'upos', 'xpos', 'relation', 'side'];
const EXAMPLES = /** @type {Record<string, string>} */ ({
  feats: 'Number=Sing; Number=_ takes it away',
  misc: 'Name=value; Name=_ takes it away',
  head: 'another node of the pattern',
});
const fieldChoice = find('sweep-field', HTMLSelectElement);
const nodeChoice = find('sweep-node', HTMLSelectElement);
/** @type {Omit<Sweep, keyof typeof state.filter> | null} The edit whose preview is wanted. */
let sweep = null;

async function count() {
  if (state.panel !== 'matches') return giveUp('groups');
  const groups = await waitFor('groups', state.filter, 'Counting…');
  if (groups || state.working.groups !== 'Counting…') update({groups});
}

function showGroups() {
  const {groups, filter, working} = state;
  const total = groups && `${plural(groups.matches, 'match')} in ${plural(groups.sentences, 'sentence')}`;
  byId('match-count').textContent = total ?? 'Matches';
  const rows = (groups?.groups ?? []).map(({values, count: size}) => {
    const narrow = () => inTurn(() => filterBy({...state.filter, values}));
    return [size.toLocaleString('en'), ...values.map(value => button(narrow, element('bdi', {}, value)))];
  });
  const counts = table(['Count', ...filter.keys.split(',')], rows);
  const chosen = groups?.groups.findIndex(({values}) => String(values) === String(filter.values)) ?? -1;
  if (chosen >= 0) counts.rows[chosen + 1].className = 'current';
  const more = groups?.more ? `And ${plural(groups.more, 'smaller group')}.` : '';
  const remark = element('p', {className: 'faint'}, working.groups || more);
  byId('groups').replaceChildren(...(rows.length ? [counts] : []), remark);
}

function showNodes() {
  const nodes = state.groups?.nodes ?? [];
  const keys = nodes.length > 1 ? nodes.flatMap(node => KEYS.map(key => `${node}.${key}`)) : KEYS;
  byId('key-choices').replaceChildren(...keys.map(value => element('option', {value})));
  nodeChoice.replaceChildren(...nodes.map(node => element('option', {selected: node === nodeChoice.value}, node)));
  byId('of-node').hidden = nodes.length < 2;
}

/** @param {unknown} error */
function offerNewLabel(error) {
  if (!(error instanceof RefusedError && error.kind === 'unknown label')) return;
  const add = () => sweep && preview({...sweep, is_new: true});
  tell('failure', problemOf(error), {actions: {[`Add ${error.theirs} as a new label`]: add, Close() {}}});
}

/** @param {typeof sweep} wanted */
async function preview(wanted, keepsTheOld = false) {
  sweep = wanted;
  if (!keepsTheOld) update({preview: null});
  if (!wanted) return giveUp('preview');
  const found = await waitFor('preview', {...state.filter, ...wanted}, 'Trying it on each match…', offerNewLabel);
  if (found) update({preview: found});
}

function askForPreview() {
  const field = /** @type {Sweep['field']} */ (fieldChoice.value);
  const value = completed(field, inputById('sweep-value').value);
  inputById('sweep-value').value = value;
  inputById('sweep-value').blur();
  preview({node: nodeChoice.value, field, value, spared: []});
}

/**
 * @param {Hit} hit
 * @returns {Node[]}
 */
function cells({key, sentence, id, word, excerpt, before, after, also, refusal, is_done: isDone}) {
  const spared = sweep?.spared ?? [];
  const tick = document.createElement('input');
  Object.assign(tick, {type: 'checkbox', ariaLabel: `Change ${id}, word ${word}`, disabled: Boolean(refusal)});
  tick.checked = !refusal && !spared.includes(key);
  tick.addEventListener('change', () => {
    const others = (sweep?.spared ?? []).filter(own => own !== key);
    preview(sweep && {...sweep, spared: tick.checked ? others : [...others, key]}, true);
  });
  const link = button(() => inTurn(() => open({name: sentence}, word)), isDone ? `✓ ${id}` : id);
  const value = (/** @type {string} */ text) => element('bdi', {className: 'value'}, text || '_');
  const change = element(
    'span',
    {className: refusal && 'remark'},
    ...(refusal ? [refusal] : [value(before), ' → ', value(after), also && `; ${also}`]),
  );
  return [tick, link, words(excerpt), change];
}

function summary() {
  if (!state.preview) return 'Nothing is changed before you have seen it.';
  const {words: changed, sentences, done, unchanged, refused} = state.preview;
  const parts = [
    `${plural(changed, 'word')} in ${plural(sentences, 'sentence')} would change${done ? `, ${done} of those done` : ''}`,
    unchanged && `${unchanged.toLocaleString('en')} have it already`,
    refused && `${refused.toLocaleString('en')} cannot take it`,
  ];
  return `${parts.filter(Boolean).join('; ')}.`;
}

function showSummary() {
  byId('preview-count').textContent = state.working.preview || summary();
  byId('edit-all').hidden = !state.preview?.words;
  buttonById('edit-all').disabled = Boolean(state.working.preview);
  byId('edit-all').textContent = `Change ${plural(state.preview?.words ?? 0, 'word')}`;
}

function showPreview() {
  const {hits, more} = state.preview ?? {hits: [], more: 0};
  const rest = more ? `And ${more.toLocaleString('en')} more; a group or a narrower pattern shows fewer.` : '';
  const list = hits.length ? [table(['', 'Sentence', '', 'Change'], hits.map(cells))] : [];
  byId('preview').replaceChildren(...list, element('p', {className: 'faint'}, rest));
}

function showField() {
  const field = fieldChoice.value;
  inputById('sweep-value').placeholder = EXAMPLES[field] ?? '';
  inputById('sweep-value').setAttribute('list', `${field}-choices`);
}

/**
 * @param {string} id
 * @param {() => unknown} act
 */
function onSubmit(id, act) {
  byId(id).addEventListener('submit', event => {
    event.preventDefault();
    act();
  });
}

export function startMatches() {
  const stamps = () => [state.editsStamp, state.server?.stamp];
  watch(
    () => [state.panel, state.filter, ...stamps()],
    () => queueMicrotask(count),
  );
  watch(
    () => [state.filter, state.panel],
    () => queueMicrotask(() => preview(null)),
  );
  watch(stamps, () => queueMicrotask(() => sweep && preview(sweep, true)));
  watch(
    () => [state.filter.keys],
    () => {
      inputById('keys').value = state.filter.keys;
    },
  );
  watch(() => [state.groups, state.filter, state.working.groups], showGroups);
  watch(() => [String(state.groups?.nodes)], showNodes);
  watch(() => [state.preview], showPreview);
  watch(() => [state.preview, state.working.preview], showSummary);
  showField();
  fieldChoice.addEventListener('change', showField);
  byId('sweep').addEventListener('input', () => preview(null));
  const group = () => {
    const keys = inputById('keys').value.trim();
    if (keys !== state.filter.keys) inTurn(() => filterBy({...state.filter, keys, values: []}));
  };
  onSubmit('grouping', () => inputById('keys').blur());
  byId('keys').addEventListener('change', group);
  onSubmit('sweep', askForPreview);
  onClick(byId('edit-all'), () => {
    const shown = state.preview;
    preview(null);
    if (shown) saveInTurn(() => editAll(shown));
  });
}
