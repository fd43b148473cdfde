// The rule files that are open, and their way to and from the disk. No text is replaced without the user's knowing.
import {plural} from './dom.js';
import {problemOf, tell, withdrawTopic} from './notices.js';
import {ask} from './server.js';
import {isUnsaved, openBuffer, state, update} from './state.js';
import {inTurn} from './turns.js';

/** @import {RuleFile} from './messages' */
/** @import {Buffer, Snapshot} from './state.js' */

const LETTERS_OF_CONTEXT = 20;

/**
 * A step that can be undone.
 * @param {Buffer} buffer
 * @param {Snapshot} now
 */
export function change(buffer, now) {
  Object.assign(buffer, {undo: [...buffer.undo, buffer.now], redo: [], now, typedAt: 0});
}

/**
 * Other text, with the caret at the same place in it.
 * @param {Snapshot} old
 * @param {string} text
 * @returns {Snapshot}
 */
export function withText(old, text) {
  let same = 0;
  while (same < text.length && text[same] === old.text[same]) same++;
  /** @param {number} at */
  function moved(at) {
    const after = old.text.slice(at, at + LETTERS_OF_CONTEXT);
    const before = old.text.slice(Math.max(0, at - LETTERS_OF_CONTEXT), at);
    const fromTheEnd = at + text.length - old.text.length;
    if (at <= same) return at;
    if (text.endsWith(before + old.text.slice(at))) return fromTheEnd;
    const found = text.indexOf(before + after);
    if (found >= 0) return found + before.length;
    return text.endsWith(old.text.slice(at)) ? fromTheEnd : Math.min(at, text.length);
  }
  return {text, start: moved(old.start), end: moved(old.end)};
}

/**
 * Show some text beside the file's. With versions, the user can choose among those.
 * @param {Buffer} buffer
 * @param {string} text
 * @param {Partial<import('./state.js').Comparison>} more
 */
export async function compare(buffer, text, more = {}) {
  const lines = await ask('compare', {left: buffer.now.text, right: text});
  update({comparison: {file: buffer.saved.name, text, lines, versions: [], chosen: '', ...more}});
}

/**
 * @param {Buffer} buffer
 * @param {RuleFile} file
 */
export function take(buffer, file) {
  if (file.text !== buffer.now.text) change(buffer, withText(buffer.now, file.text));
  Object.assign(buffer, {saved: file, theirs: null});
  update({comparison: null});
}

/**
 * @param {Buffer} buffer
 * @param {RuleFile} file
 */
function takeAndTell(buffer, file) {
  const old = buffer.now.text;
  const kept = new Set(file.text.split('\n'));
  const gone = old.split('\n').filter(line => line.trim() && !kept.has(line));
  const topic = `replaced ${file.name}`;
  take(buffer, file);
  if (!gone.length || state.notices.has(topic)) return;
  const show = () =>
    inTurn(async () => {
      update({tab: 'rules'});
      await openFile(file.name);
      if (!buffer.theirs) await compare(buffer, old);
    });
  const text = `Another tab or editor has saved ${file.name} without ${plural(gone.length, 'line')} that it had here`;
  tell(topic, text, {actions: {'Show both': show, Close() {}}, lasts: 'until closed'});
}

/**
 * Gives whether it is saved. `seen` is the text on the disk that may be replaced.
 * @param {Buffer} buffer
 */
export async function save(buffer, seen = buffer.saved.seen) {
  const {name} = buffer.saved;
  if (!isUnsaved(buffer)) {
    if (buffer.theirs && seen !== buffer.theirs.seen) takeAndTell(buffer, buffer.theirs);
    if (!buffer.theirs) return false;
  }
  const {text} = buffer.now;
  const topic = `saving ${name}`;
  try {
    const {file, is_conflict: isConflict} = await ask('save', {name, text, seen});
    withdrawTopic(topic);
    const hadConflict = Boolean(buffer.theirs);
    buffer.theirs = isConflict ? file : null;
    if (isConflict && name === state.file) await compare(buffer, file.text);
    if (!isConflict) buffer.saved = {...file, text};
    update(hadConflict && !isConflict ? {comparison: null} : {});
    return !isConflict;
  } catch (error) {
    const actions = {'Try again': () => inTurn(() => save(buffer))};
    tell(topic, `${name} is not saved: ${problemOf(error)}`, {actions, lasts: 'until closed', isLoss: true});
    return false;
  }
}

/** Gives whether all of them are on the disk now. */
export async function saveAll() {
  for (const buffer of state.buffers.values()) await save(buffer);
  return ![...state.buffers.values()].some(isUnsaved);
}

/** @param {Buffer} buffer */
async function takeIn(buffer) {
  const file = await ask('read', {name: buffer.saved.name});
  if (file.seen === buffer.saved.seen && !buffer.theirs) return;
  if (isUnsaved(buffer)) await save(buffer);
  else takeAndTell(buffer, file);
}

/** After the pack's files have changed on the disk. */
export async function takeInFiles() {
  const pack = state.server?.pack;
  if (!pack) return;
  for (const [name, buffer] of state.buffers)
    if (pack.files.includes(name)) await takeIn(buffer);
    else if (!isUnsaved(buffer)) state.buffers.delete(name);
  if (!openBuffer()) await openFile(pack.files.includes(state.file) ? state.file : pack.first);
}

/**
 * @param {string} name
 * @param {number} line One to show, with the caret at its start.
 */
export async function openFile(name, line = 0) {
  let buffer = state.buffers.get(name);
  if (buffer) await takeIn(buffer);
  else {
    const saved = await ask('read', {name});
    const now = {text: saved.text, start: 0, end: 0};
    buffer = {saved, theirs: null, now, undo: [], redo: [], typedAt: 0, scrolled: 0};
    state.buffers.set(name, buffer);
  }
  if (line) {
    const above = buffer.now.text.split('\n').slice(0, line - 1);
    const start = above.reduce((sum, text) => sum + text.length + 1, 0);
    buffer.now = {text: buffer.now.text, start, end: start};
  }
  update({file: name, shownLine: line, completions: null, comparison: null});
  if (buffer.theirs) await compare(buffer, buffer.theirs.text);
}
