// The boxes under the drawing. What is typed in one belongs to the word that was selected when the typing began.
import {byId, element, inputById} from './dom.js';
import {tell} from './notices.js';
import {attach, currentTarget, operate, topicOf} from './operations.js';
import {ask} from './server.js';
import {state, update, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';

/** @import {Column, Draft, Field, Target} from './state.js' */

/** @type {Field[]} */
const FIELDS = ['head', 'deprel', 'upos', 'xpos', 'note'];
const DIGIT = /\p{Nd}/u;

/**
 * In any script. Unicode has each script's digits in a run from zero.
 * @param {string} text
 */
function wholeNumber(text) {
  if (!/^\p{Nd}{1,6}$/u.test(text)) return null;
  const values = [...text].map(digit => {
    let value = 0;
    while (DIGIT.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - value - 1))) value++;
    return value % 10;
  });
  return Number(values.join(''));
}

/**
 * A label that is typed in full is itself. The start of exactly one stands for that one, subtypes apart;
 * but not in XPOS, where one tag is often the start of another.
 * @param {Column} field
 * @param {string} text
 */
export function completed(field, text) {
  const typed = text.trim();
  const choices = state.server?.choices[field] ?? [];
  if (!typed || choices.includes(typed)) return typed;
  const fitting = choices.filter(choice => choice.toLowerCase().startsWith(typed.toLowerCase()));
  const whole = fitting.filter(choice => choice.length === typed.length);
  const plain = fitting.filter(choice => !choice.includes(':'));
  return (field === 'xpos' ? [whole] : [whole, plain, fitting]).find(labels => labels.length === 1)?.[0] ?? typed;
}

/**
 * @param {Target} target
 * @param {Column} field
 * @param {string} text
 */
export async function saveColumn(target, field, text) {
  const {sentence, word, row, form, numbering, seen} = target;
  if (field !== 'head') {
    const typed = {form, field, value: completed(field, text), seen: seen[field]};
    return operate(sentence, row ? {do: 'LabelRow', row, ...typed} : {do: 'Label', word, numbering, ...typed});
  }
  const head = wholeNumber(text.trim());
  if (head !== null) return attach(target, head);
  const problem = `'${text}' for word ${word} is not saved: a head is the number of a word, or 0 for the root`;
  const topic = topicOf(sentence, {do: 'Attach', word, form, head: 0});
  tell(topic, `In ${sentence.part || sentence.id}, ${problem}`, {isLoss: true});
  return false;
}

/**
 * A note is saved as it is typed, so Esc only leaves it.
 * @param {Draft} draft
 */
function saveNote(draft) {
  if (draft.isWaiting) return;
  draft.isWaiting = true;
  saveInTurn(async () => {
    const {sentence, seen} = await draft.target;
    const {text} = draft;
    draft.isWaiting = false;
    const isSaved = await operate(sentence, {do: 'Note', text, seen: draft.savedText ?? seen.note}, draft);
    if (isSaved) draft.savedText = text;
    return isSaved;
  });
}

/** @param {Field} field */
function onTyping(field) {
  const draft = state.drafts[field] ?? {text: '', target: inTurn(() => currentTarget())};
  draft.text = inputById(field).value;
  update({drafts: {...state.drafts, [field]: draft}});
  if (field === 'note') saveNote(draft);
}

/**
 * @param {Field} field
 * @param {'save' | 'cancel'} how
 */
function finish(field, how) {
  const draft = state.drafts[field];
  if (!draft) return;
  if (field !== 'note' && how === 'save') saveInTurn(async () => saveColumn(await draft.target, field, draft.text));
  update({drafts: {...state.drafts, [field]: undefined}});
}

/** Before any click, so that what was typed is saved before what the click does. */
export function finishTyping() {
  for (const field of FIELDS) if (document.activeElement !== byId(field)) finish(field, 'save');
}

/** A box keeps what is being typed in it, and what is still on its way to the server. */
function showFields() {
  const {seen, row} = currentTarget(state.word, state.row);
  const kind = row.includes('.') ? `Empty node ${row}` : row.includes('-') ? `Token ${row}` : 'Comment';
  byId('word-number').textContent = row ? kind : state.word ? `Word ${state.word}` : '';
  byId('form').textContent = seen.form;
  for (const field of FIELDS) {
    const input = inputById(field);
    input.disabled = Boolean(row) && field !== 'note' && document.activeElement !== input;
    if (state.drafts[field] || input.value === seen[field]) continue;
    input.value = seen[field];
    if (document.activeElement === input && field !== 'note') input.select();
  }
}

function showChoices() {
  for (const [field, labels] of Object.entries(state.server?.choices ?? {}))
    byId(`${field}-choices`).replaceChildren(...labels.map(value => element('option', {value})));
}

export function startFields() {
  watch(null, showFields);
  watch(() => [JSON.stringify(state.server?.choices)], showChoices);
  for (const field of FIELDS) {
    const input = inputById(field);
    input.addEventListener('focus', () => {
      inTurn(() => update({isPicking: false, isPickingEnhanced: false}));
      if (field !== 'note') input.select();
    });
    input.addEventListener('input', () => onTyping(field));
    // Going to another window is no sign that a label is complete.
    input.addEventListener('blur', () => document.activeElement === input || finish(field, 'save'));
    input.addEventListener('keydown', ({key, isComposing}) => {
      if (isComposing || !['Enter', 'Escape'].includes(key)) return;
      finish(field, key === 'Enter' ? 'save' : 'cancel');
      input.blur();
    });
  }
  addEventListener('pagehide', async () => {
    const draft = state.drafts.note;
    if (!draft?.isWaiting) return;
    const {sentence} = await draft.target;
    ask('operate', {sentence, action: {do: 'Note', text: draft.text}}, true);
  });
}
