// Sending the user's edits. Each names its sentence and word, so it can reach no other, whatever is open by then.
import {listOne} from './list.js';
import {reopen, showAgain, showAnother} from './navigation.js';
import {isTakenIn, problemOf, tell, withdrawTopic} from './notices.js';
import {refresh} from './refreshing.js';
import {ask, RefusedError} from './server.js';
import {state, update} from './state.js';
import {othersAreWaiting, saveInTurn} from './turns.js';

/** @import {Name, Operation, Outcome} from './messages' */
/** @import {Draft, Target} from './state.js' */
/** @typedef {Operation['action']} Action */

/** @param {string | number | null | undefined} value */
const shown = value => (value === '_' ? '' : String(value ?? ''));

/** @returns {Target} */
export function currentTarget(number = state.word) {
  const {name, words, note} = state.view;
  const word = words[number - 1];
  const [head, deprel, upos, xpos] = [word?.head, word?.deprel, word?.upos, word?.xpos].map(shown);
  return {sentence: name, word: number, form: word?.form ?? '', seen: {head, deprel, upos, xpos, note}};
}

/** @param {Action} action */
function described(action) {
  switch (action.do) {
    case 'Attach':
      return `the head ${action.head} for word ${action.word}`;
    case 'Label':
      return `'${action.value}' for word ${action.word}`;
    case 'Decide':
      return `${action.deprel} of ${action.head} for word ${action.word}`;
    case 'Note':
      return `the note '${action.text}'`;
    case 'Mark':
      return `the mark ${action.status ?? 'none'}`;
    default:
      return action.do === 'Restore' ? 'the step back or forth' : 'the removal';
  }
}

/**
 * @param {Name} sentence
 * @param {Action} action
 */
export const topicOf = (sentence, action) =>
  [sentence.key, action.do, 'word' in action && action.word, 'field' in action && action.field].join(' ');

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
  if (kind === 'conflict' && action.do !== 'Restore' && 'seen' in action)
    actions = {'Keep mine': again({...action, seen: null}), 'Keep the other'() {}};
  else if (kind === 'unknown label' && action.do === 'Label')
    actions = {[`Add ${action.value} as a new label`]: again({...action, is_new: true}), ...actions};
  else if (!kind) actions = {'Try again': again(action), ...actions};
  const lasts = kind === 'conflict' || !kind ? 'until closed' : 'until the next edit';
  const text = `In ${sentence.id}, ${described(action)} is not saved: ${problemOf(error)}`;
  tell(topicOf(sentence, action), text, {actions, lasts, isLoss: true});
}

/**
 * @param {Name} sentence
 * @param {Action} action
 * @returns {Promise<Outcome | null>}
 */
async function send(sentence, action) {
  update({isPicking: false});
  try {
    const outcome = await ask('operate', {sentence, action, pattern: state.filter.pattern}, action.do === 'Note');
    const [before, after] = outcome.edits_stamp;
    if (before === state.editsStamp) update({editsStamp: after});
    withdrawTopic(topicOf(sentence, action));
    if (outcome.remark) tell('remark', outcome.remark);
    return outcome;
  } catch (error) {
    tellOfLoss(sentence, action, error);
    if (error instanceof RefusedError) await reopen().catch(() => {});
    return null;
  }
}

/** @param {Outcome} outcome */
async function followUp({view}) {
  await listOne(view.number);
  if (!othersAreWaiting()) await refresh();
}

/**
 * Gives whether the edit is saved. All that is saved from one draft is one step of undo.
 * @param {Name} sentence
 * @param {Action} action
 * @param {Draft} [draft]
 */
export async function operate(sentence, action, draft) {
  const outcome = await send(sentence, action);
  if (!outcome) return false;
  const {view, earlier_entry: earlier} = outcome;
  if (view.entry !== earlier) {
    const last = state.undo.at(-1);
    const goesOn = draft && last?.draft === draft && last.to === earlier;
    const word = 'word' in action ? action.word : 0;
    const step = {sentence: view.name, word, from: goesOn ? last.from : earlier, to: view.entry, draft};
    update({undo: [...(goesOn ? state.undo.slice(0, -1) : state.undo), step], redo: []});
  }
  if (sentence.key === state.view.name.key && sentence.id === state.view.name.id) showAgain(view);
  else await reopen();
  await followUp(outcome);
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
    const outcome = await send(step.sentence, {do: 'Restore', entry: step.from, seen: step.to});
    if (!outcome) return false;
    const {view} = outcome;
    const back = way === 'undo' ? 'redo' : 'undo';
    update({[back]: [...state[back], {sentence: view.name, word: step.word, from: step.to, to: step.from}]});
    showAnother(view, step.word || (view.number === state.view.number ? state.word : 0));
    await followUp(outcome);
    return true;
  });
}

/**
 * @param {Target} target
 * @param {number} head
 */
export const attach = ({sentence, word, form, seen}, head) =>
  operate(sentence, {do: 'Attach', word, form, head, seen: seen.head});

/** @param {'done' | 'doubtful'} status */
export function toggleMark(status) {
  saveInTurn(async () => {
    const {name, standing, seen} = state.view;
    const hasLoss = [...state.notices].some(([topic, notice]) => topic.startsWith(name.key) && !isTakenIn(notice));
    if (hasLoss && status === 'done' && standing !== 'done') {
      tell('remark', `${name.id} is not marked done, since one of its edits is not saved`);
      return false;
    }
    return operate(name, {do: 'Mark', status: standing === status ? null : status, seen});
  });
}

export function removeEdit() {
  saveInTurn(async () => {
    const {sentence, word, form} = currentTarget();
    const seen = state.view.words[word - 1]?.edit;
    return Boolean(seen) && operate(sentence, {do: 'Remove', word, form, seen});
  });
}
