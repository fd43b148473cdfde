// Sending the user's edits. Each names its sentence and word, so it can reach no other, whatever is open by then.
import {typeAgain} from './cell.js';
import {plural} from './dom.js';
import {listAgain, listOne} from './list.js';
import {reopen, showAgain, showAnother} from './navigation.js';
import {capitalized, isTakenIn, problemOf, tell, withdrawTopic} from './notices.js';
import {refresh} from './refreshing.js';
import {ask, RefusedError} from './server.js';
import {isSameName, state, update} from './state.js';
import {othersAreWaiting, saveInTurn} from './turns.js';

/** @import {Name, Operation, Outcome} from './messages' */
/** @import {Column, Draft, Target} from './state.js' */
/** @typedef {Operation['action']} Action */

/** @type {Column[]} */
export const COLUMNS = ['form', 'lemma', 'upos', 'xpos', 'feats', 'head', 'deprel', 'deps', 'misc'];

/** @param {string | number | null | undefined} value */
export const shown = value => (value === '_' ? '' : String(value ?? ''));

/** @returns {Target} */
export function currentTarget(word = state.word, row = '') {
  const {name, words, extra_rows: extraRows, comments, note, numbering} = state.view;
  const line = row ? extraRows.find(({id}) => id === row) : words[word - 1];
  const comment = (row.startsWith('#') && comments[Number(row.slice(1))]) || '';
  const columns = Object.fromEntries(COLUMNS.map(column => [column, shown(line?.[column])]));
  const seen = /** @type {Target['seen']} */ ({...columns, note, comment});
  return {sentence: name, word, row, form: line?.form ?? '', numbering, seen};
}

/** @param {Action} action */
function described(action) {
  switch (action.do) {
    case 'Attach':
      return `the head ${action.head} for word ${action.word}`;
    case 'Label':
      return `'${action.value}' for word ${action.word}`;
    case 'LabelRow':
      return `'${action.value}' for ${action.row}`;
    case 'Decide':
      return `${action.deprel} of ${action.head} for word ${action.word}`;
    case 'Note':
      return `the note '${action.text}'`;
    case 'Comment':
      return `the comment '${action.text}'`;
    case 'Mark':
      return `the mark ${action.status ?? 'none'}`;
    case 'Recut':
      return action.text ? `'${action.text}' at word ${action.word}` : `the edit at word ${action.word}`;
    default:
      return action.do.startsWith('Remove') ? 'the removal' : 'the edit';
  }
}

/**
 * @param {Name} sentence
 * @param {Action} action
 */
export const topicOf = (sentence, action) =>
  [
    sentence.key,
    action.do,
    'word' in action && action.word,
    'row' in action && action.row,
    'field' in action && action.field,
  ].join(' ');

/**
 * @param {Name} sentence
 * @param {Action} action
 * @param {unknown} error
 */
function tellOfLoss(sentence, action, error) {
  /** @param {Action} insisting */
  const again = insisting => () => saveInTurn(() => operate(sentence, insisting));
  const kind = error instanceof RefusedError ? error.kind : null;
  /** @type {Record<string, () => unknown>} */
  let actions = {Close() {}};
  if (kind === 'conflict' && 'seen' in action && action.do !== 'Accept' && action.do !== 'Take')
    actions = {'Keep mine': again({...action, seen: null}), 'Keep the other'() {}};
  else if (error instanceof RefusedError && kind === 'unknown label' && 'field' in action)
    actions = {[`Add ${error.theirs} as a new label`]: again({...action, is_new: true}), ...actions};
  else if (!kind) actions = {'Try again': again(action), ...actions};
  if (kind !== 'conflict' && kind && 'field' in action && ['feats', 'deps', 'misc'].includes(action.field)) {
    const id = 'row' in action ? action.row : String(action.word);
    actions = {'Edit it again': () => typeAgain(sentence, id, action.field, action.value), ...actions};
  }
  const lasts = kind === 'conflict' || !kind ? 'until closed' : 'until the next edit';
  const text = `In ${sentence.part || sentence.id}, ${described(action)} is not saved: ${problemOf(error)}`;
  tell(topicOf(sentence, action), text, {actions, lasts, isLoss: true});
}

/**
 * @param {Promise<Outcome>} answer
 * @param {(error: unknown) => void} tellOfFailure
 */
async function outcomeOf(answer, tellOfFailure) {
  update({isPicking: false, isPickingEnhanced: false});
  try {
    const outcome = await answer;
    const [before, after] = outcome.edits_stamp;
    if (before === state.editsStamp) update({editsStamp: after});
    if (outcome.remark) tell('remark', outcome.remark);
    return outcome;
  } catch (error) {
    tellOfFailure(error);
    if (error instanceof RefusedError) await reopen().catch(() => {});
    return null;
  }
}

/** @param {Outcome} outcome */
async function followUp({view, swaps}) {
  if (swaps.length > 1) listAgain();
  else await listOne(view.number);
  if (!othersAreWaiting()) await refresh();
}

/**
 * All that is saved from one draft is one step of undo.
 * @param {Outcome} outcome
 * @param {number} word
 * @param {Draft} [draft]
 */
function noteStep({view, swaps}, word, draft) {
  if (!swaps.length) return;
  const last = state.undo.at(-1);
  const goesOn = draft && last?.draft === draft && last.swaps[0].after === swaps[0].before;
  const step = {
    sentence: view.name,
    word,
    swaps: goesOn ? [{...swaps[0], before: last.swaps[0].before}] : swaps,
    draft,
  };
  update({undo: [...(goesOn ? state.undo.slice(0, -1) : state.undo), step], redo: []});
}

/**
 * Gives whether the edit is saved.
 * @param {Name} sentence
 * @param {Action} action
 * @param {Draft} [draft]
 */
export async function operate(sentence, action, draft) {
  const answer = ask('operate', {sentence, action, ...state.filter}, action.do === 'Note');
  const outcome = await outcomeOf(answer, error => tellOfLoss(sentence, action, error));
  if (!outcome) return false;
  withdrawTopic(topicOf(sentence, action));
  noteStep(outcome, 'word' in action ? action.word : 0, draft);
  if (isSameName(sentence, state.view.name)) showAgain(outcome.view);
  else await reopen();
  await followUp(outcome);
  return true;
}

/**
 * Carry out a preview, as one step.
 * @param {import('./messages').Preview} preview
 */
export async function editAll({stamp, words, sentences}) {
  const answer = ask('edit_all', {stamp, sentence: state.view.name, ...state.filter});
  const outcome = await outcomeOf(answer, error => tell('failure', `Nothing is changed: ${problemOf(error)}`));
  if (!outcome) return false;
  noteStep(outcome, 0);
  showAgain(outcome.view);
  tell('remark', `Changed ${plural(words, 'word')} in ${plural(sentences, 'sentence')}. One undo takes it all back`);
  listAgain();
  await refresh();
  return true;
}

/**
 * Undo or redo. The sentence concerned is opened, so that nothing changes unseen.
 * @param {'undo' | 'redo'} way
 */
export function travel(way) {
  saveInTurn(async () => {
    const step = state[way].at(-1);
    if (!step) return false;
    update({[way]: state[way].slice(0, -1)});
    const answer = ask('restore', {swaps: step.swaps, sentence: step.sentence, ...state.filter});
    const outcome = await outcomeOf(answer, error => {
      if (!(error instanceof RefusedError)) update({[way]: [...state[way], step]});
      tell('failure', `${capitalized(`${way} is`)} not possible: ${problemOf(error)}`);
    });
    if (!outcome) return false;
    const {view, swaps} = outcome;
    const back = way === 'undo' ? 'redo' : 'undo';
    update({[back]: [...state[back], {sentence: step.sentence, word: step.word, swaps}]});
    showAnother(view, step.word || (view.number === state.view.number ? state.word : 0));
    await followUp(outcome);
    return true;
  });
}

/**
 * @param {Target} target
 * @param {number} head
 */
export const attach = ({sentence, word, form, numbering, seen}, head) =>
  operate(sentence, {do: 'Attach', word, form, numbering, head, seen: seen.head});

/** @param {'done' | 'doubtful'} status */
export function toggleMark(status) {
  saveInTurn(async () => {
    const {name, standing, seen} = state.view;
    const hasLoss = [...state.notices].some(([topic, notice]) => topic.startsWith(name.key) && !isTakenIn(notice));
    if (hasLoss && status === 'done' && standing !== 'done') {
      tell('remark', `${state.view.id} is not marked done, since one of its edits is not saved`);
      return false;
    }
    return operate(name, {do: 'Mark', status: standing === status ? null : status, seen});
  });
}

export function removeEdit() {
  saveInTurn(async () => {
    const {sentence, word, form} = currentTarget();
    const seen = state.view.words[word - 1]?.edit;
    return Boolean(seen) && !state.row && operate(sentence, {do: 'Remove', word, form, seen});
  });
}
