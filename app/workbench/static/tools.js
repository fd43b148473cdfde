// The buttons over the table: cutting words and sentences, the enhanced graph, the model, and downloads.
import {editColumn, selectRow} from './cell.js';
import {buttonById, byId, download, find, onClick} from './dom.js';
import {capitalized, problemOf, tell} from './notices.js';
import {currentTarget, operate} from './operations.js';
import {ask} from './server.js';
import {isSameName, state, update, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';
import {waitFor} from './waiting.js';

/** @import {Exporting} from './messages' */

/** @param {'join' | 'delete' | 'split-sentence' | 'join-sentences'} how */
function recut(how) {
  saveInTurn(() => {
    const {sentence, word, form, numbering} = currentTarget();
    return operate(sentence, {do: 'Recut', how, word, form, numbering});
  });
}

function joinSentences() {
  saveInTurn(async () => {
    const {sentence, word, form, numbering} = currentTarget();
    const count = state.view.words.length;
    if (!(await operate(sentence, {do: 'Recut', how: 'join-sentences', word, form, numbering}))) return false;
    const oldRoot = state.view.words.slice(count).find(own => own.deprel === '_');
    if (oldRoot) selectRow(oldRoot.id); // it needs its relation
    return true;
  });
}

function toggleLeavingOut() {
  saveInTurn(() => operate(state.view.name, {do: 'LeaveOut', is_left_out: state.view.standing !== 'left-out'}));
}

function remove() {
  const {sentence, row, form} = currentTarget(state.word, state.row);
  if (row) saveInTurn(() => operate(sentence, {do: 'RemoveRow', row, form}));
  else recut('delete');
}

function addEmptyNode() {
  saveInTurn(async () => {
    const {sentence, word, form, numbering} = currentTarget();
    if (!(await operate(sentence, {do: 'AddEmptyNode', word, form, numbering}))) return false;
    const added = state.view.extra_rows.findLast(({id}) => id.startsWith(`${word}.`));
    if (added) selectRow(added.id);
    return true;
  });
}

/**
 * The model takes a moment. If the sentence is edited meanwhile, its answer is refused.
 * @param {boolean} anew
 */
export async function askModel(anew) {
  const sentence = await inTurn(() => state.view.name);
  const tellWhy = (/** @type {unknown} */ error) => tell('failure', capitalized(problemOf(error)));
  const completed = await waitFor('completion', {sentence, anew}, 'The model is at work…', tellWhy);
  if (!completed) return;
  if (isSameName(sentence, state.view.name)) saveInTurn(() => operate(sentence, {do: 'Take', ...completed}));
  else tell('remark', `You have left ${sentence.part || sentence.id} before the model answered, so it is as it was`);
}

function exportSentence() {
  const choice = find('export', HTMLSelectElement);
  const format = /** @type {Exporting['format']} */ (choice.value);
  choice.value = '';
  choice.blur();
  inTurn(async () => download(`${state.view.id}.${format}`, await ask('export', {sentence: state.view.name, format})));
}

function showTools() {
  const {server, view, word, row} = state;
  for (const id of ['word-tools', 'sentence-tools']) byId(id).hidden = Boolean(server?.agreement);
  byId('model-tools').hidden = !server?.has_model;
  const isLast = word === view.words.length;
  const isComment = row.startsWith('#');
  const disabled = {
    split: row,
    join: row || isLast,
    token: isLast || isComment || row.includes('.'),
    insert: row,
    delete: isComment,
    'split-sentence': word < 2 || isComment || row.includes('.'),
    'join-sentences': view.number + 1 === server?.count,
    'enhanced-arc': isComment || row.includes('-'),
    'empty-node': isComment,
  };
  for (const [id, isDisabled] of Object.entries(disabled)) buttonById(id).disabled = Boolean(isDisabled);
  byId('delete').textContent = row.includes('-') ? 'Take apart' : 'Delete';
  byId('leave-out').textContent = view.standing === 'left-out' ? 'Take back' : 'Leave out';
  byId('enhanced-arc').ariaPressed = String(state.isPickingEnhanced);
}

export const TOOL_KEYS = /** @type {Record<string, () => unknown>} */ ({
  s: () => state.row || editColumn('form', {recutting: 'split'}),
  j: () => state.row || recut('join'),
});

export function startTools() {
  watch(() => [state.server, state.view, state.word, state.row, state.isPickingEnhanced], showTools);
  for (const recutting of /** @type {const} */ (['split', 'insert', 'token']))
    onClick(byId(recutting), () => editColumn('form', {recutting}));
  onClick(byId('join'), () => recut('join'));
  onClick(byId('delete'), remove);
  onClick(byId('split-sentence'), () => recut('split-sentence'));
  onClick(byId('join-sentences'), joinSentences);
  onClick(byId('leave-out'), toggleLeavingOut);
  onClick(byId('enhanced-arc'), () =>
    inTurn(() => update({isPickingEnhanced: !state.isPickingEnhanced, isPicking: false})),
  );
  onClick(byId('empty-node'), addEmptyNode);
  onClick(byId('complete'), () => askModel(false));
  onClick(byId('parse-again'), () => askModel(true));
  byId('export').addEventListener('change', exportSentence);
}
