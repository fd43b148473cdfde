// The box in which a rule file is typed. Each pause saves it, and each file has its own undo.
import {change, save} from './buffers.js';
import {acceptCompletion, completionKey, offerCompletions, onChoosing} from './completion.js';
import {byId, element, find} from './dom.js';
import {wayOf} from './keys.js';
import {refresh} from './refreshing.js';
import {openBuffer, state, update, watch} from './state.js';
import {saveInTurn} from './turns.js';

/** @import {Buffer} from './state.js' */

const LINE_HEIGHT = 20;
const LINES_ABOVE = 3;
const MILLISECONDS_BEFORE_SAVING = 150;
const MILLISECONDS_OF_ONE_STEP = 700;
const box = find('text', HTMLTextAreaElement);
/** @type {Map<Buffer, number>} */
const timers = new Map();

/**
 * @param {Buffer} buffer
 * @param {string} [seen]
 */
export function saveNow(buffer, seen) {
  saveInTurn(async () => {
    const isSaved = await save(buffer, seen);
    await refresh();
    return isSaved;
  });
}

/** @param {Buffer} buffer */
export function saveSoon(buffer) {
  update({shownLine: 0});
  clearTimeout(timers.get(buffer));
  timers.set(buffer, setTimeout(saveNow, MILLISECONDS_BEFORE_SAVING, buffer));
}

const snapshot = () => ({text: box.value, start: box.selectionStart, end: box.selectionEnd});

/** @param {Event} event */
function onTyping(event) {
  const buffer = openBuffer();
  if (!buffer) return;
  const isOneLetter = Math.abs(box.value.length - buffer.now.text.length) === 1;
  if (isOneLetter && event.timeStamp - buffer.typedAt < MILLISECONDS_OF_ONE_STEP) buffer.now = snapshot();
  else change(buffer, snapshot());
  buffer.typedAt = isOneLetter ? event.timeStamp : 0;
  saveSoon(buffer);
  if (isOneLetter) offerCompletions(false);
  else update({completions: null});
}

/** @param {'undo' | 'redo'} way */
function travel(way) {
  const buffer = openBuffer();
  const earlier = buffer?.saved.is_editable && buffer[way].pop();
  if (!buffer || !earlier) return;
  buffer[way === 'undo' ? 'redo' : 'undo'].push(buffer.now);
  Object.assign(buffer, {now: earlier, typedAt: 0});
  update({completions: null});
  saveSoon(buffer);
}

/** @param {string} choice */
function complete(choice) {
  const buffer = openBuffer();
  if (buffer && acceptCompletion(buffer, choice)) saveSoon(buffer);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const way = wayOf(event);
  if (way) travel(way);
  if (way || completionKey(event, complete, () => offerCompletions(true))) event.preventDefault();
}

/** The caret is noted in place, so that moving it shows nothing anew. */
function noteCaret() {
  const buffer = openBuffer();
  if (buffer?.now.text === box.value) Object.assign(buffer.now, snapshot());
  if (state.tab === 'rules' && state.completions && state.completions.at !== box.selectionEnd)
    update({completions: null});
}

function showText() {
  const buffer = openBuffer();
  if (!buffer || state.tab !== 'rules') return;
  const {text, start, end} = buffer.now;
  const {scrolled} = buffer;
  box.readOnly = !buffer.saved.is_editable;
  if (box.value === text && box.selectionStart === start && box.selectionEnd === end) return;
  if (box.value !== text) box.value = text;
  box.setSelectionRange(start, end);
  box.scrollTop = scrolled;
}

function showLine() {
  if (!state.shownLine) return;
  if (!box.readOnly) box.focus({preventScroll: true});
  box.scrollTo(0, (state.shownLine - 1 - LINES_ABOVE) * LINE_HEIGHT);
}

function numberLines() {
  const count = box.value.split('\n').length;
  const mistake = state.server?.pack?.mistake;
  const lines = byId('lines');
  while (lines.childElementCount < count) lines.append(element('div', {}, String(lines.childElementCount + 1)));
  while (lines.childElementCount > count) lines.lastChild?.remove();
  for (const line of lines.querySelectorAll('.wrong, .shown')) line.className = '';
  lines.children[state.shownLine - 1]?.classList.add('shown');
  if (mistake?.file === state.file) lines.children[Math.min(mistake.line, count) - 1]?.classList.add('wrong');
  lines.scrollTop = box.scrollTop;
}

/** The line of the caret, from 1. */
export const caretLine = () => box.value.slice(0, box.selectionStart).split('\n').length;

export function startEditor() {
  watch(() => [openBuffer(), openBuffer()?.now, state.tab], showText);
  watch(() => [state.file, state.shownLine, state.shownLine && openBuffer()?.now], showLine);
  watch(() => [openBuffer()?.now, state.shownLine, state.server, state.tab], numberLines);
  box.addEventListener('input', onTyping);
  box.addEventListener('keydown', onKey);
  box.addEventListener('beforeinput', event => {
    if (!event.inputType.startsWith('history')) return noteCaret();
    event.preventDefault();
    travel(event.inputType === 'historyUndo' ? 'undo' : 'redo');
  });
  document.addEventListener('selectionchange', noteCaret);
  box.addEventListener('blur', () => update({completions: null}));
  box.addEventListener('scroll', () => {
    byId('lines').scrollTop = box.scrollTop;
    const buffer = openBuffer();
    if (buffer) buffer.scrolled = box.scrollTop;
  });
  onChoosing('rules', complete);
}
