// All that the page knows. `update` is the one way to change it, and views `watch` the parts that they show.
/** @import {ComparedLine, Completions, Name, Row, RuleFile, State, Version, View} from './messages' */

/**
 * @typedef {'head' | 'deprel' | 'upos' | 'xpos' | 'note'} Field
 * @typedef {{sentence: Name, word: number, form: string, seen: Record<Field, string>}} Target What an edit is meant for.
 * @typedef {{text: string, target: Promise<Target>, savedText?: string, isWaiting?: boolean}} Draft Text being typed.
 * @typedef {{sentence: Name, word: number, from: string, to: string, draft?: Draft}} Step One edit, for undo.
 * @typedef {{text: string, actions: Record<string, () => unknown>, lasts: Lifetime, isLoss: boolean, at: number}} Notice
 * @typedef {'until closed' | 'until the next edit'} Lifetime
 * @typedef {{text: string, start: number, end: number}} Snapshot
 * @typedef {object} Buffer A rule file that has been opened.
 * @property {RuleFile} saved What is on the disk, as far as this page has taken it in.
 * @property {RuleFile | null} theirs What is on the disk in a conflict.
 * @property {Snapshot} now
 * @property {Snapshot[]} undo
 * @property {Snapshot[]} redo
 * @property {number} typedAt
 * @property {number} scrolled
 * @typedef {{file: string, text: string, lines: ComparedLine[], versions: Version[], chosen: string}} Comparison
 */

/** @type {View} */
const NO_VIEW = {
  name: {id: '', key: '', twins: 0},
  number: 0,
  is_other: false,
  direction: 'ltr',
  words: [],
  drawing: '',
  standing: '',
  note: '',
  problem: '',
  warning: '',
  matches: [],
  entry: '',
  seen: '',
  rules: null,
  annotators: [],
  disputed: [],
};

export const state = {
  server: /** @type {State | null} */ (null),
  /** The corrections' stamp as this page has left them. Another shows that someone else has edited. */
  editsStamp: '',
  tab: /** @type {'rules' | 'correct'} */ ('correct'),
  hasDrawer: false,

  view: NO_VIEW,
  /** Counts the sentences that were opened. It stays when the same one is redrawn or renamed. */
  visit: 0,
  /** The selected word. In the rules' tab, 0 is none. */
  word: 0,
  /** Whether the next word to be clicked becomes its head. */
  isPicking: false,

  filter: {pattern: '', show: ''},
  /** The rows are all that pass the filter from `start` up to `next`, or to the end. */
  list: {rows: /** @type {Row[]} */ ([]), start: 0, next: /** @type {number | null} */ (0)},

  drafts: /** @type {Partial<Record<Field, Draft>>} */ ({}),
  undo: /** @type {Step[]} */ ([]),
  redo: /** @type {Step[]} */ ([]),
  /** Edits that were made, and that the server has not answered yet. */
  unanswered: 0,
  hasSaved: false,
  notices: /** @type {Map<string, Notice>} */ (new Map()),

  buffers: /** @type {Map<string, Buffer>} */ (new Map()),
  file: '',
  shownLine: 0,
  comparison: /** @type {Comparison | null} */ (null),
  completions: /** @type {(Completions & {at: number, chosen: number | null}) | null} */ (null),
};

/** @type {(() => void)[]} */
const watchers = [];
const LONGEST_PRESS = 700; // milliseconds
const AFTER_RELEASE = 20;
let holding = 0;

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (!holding) for (const watcher of watchers) watcher();
}

/** @param {number} milliseconds */
function holdFor(milliseconds) {
  clearTimeout(holding);
  holding = setTimeout(release, milliseconds);
}

function release() {
  clearTimeout(holding);
  holding = 0;
  update();
}

/** A button that is made anew between the press and the release gets no click, so nothing is rendered meanwhile. */
export function holdWhilePressed() {
  addEventListener('pointerdown', () => holdFor(LONGEST_PRESS), true);
  addEventListener('click', release);
  addEventListener('keydown', () => holding && release(), true);
  addEventListener('pointerup', () => holdFor(AFTER_RELEASE), true);
}

/**
 * Render whenever one of the parts is another value. Without parts, render after each update.
 * @param {(() => unknown[]) | null} parts
 * @param {() => void} render
 */
export function watch(parts, render) {
  /** @type {unknown[]} */
  let shown = [];
  watchers.push(() => {
    const now = parts?.();
    if (now?.length === shown.length && now.every((part, place) => part === shown[place])) return;
    shown = now ?? [];
    render();
  });
}

export const selectedWord = () => state.view.words.at(state.word ? state.word - 1 : state.view.words.length);
export const openBuffer = () => state.buffers.get(state.file);

/** @param {Buffer} buffer */
export const isUnsaved = buffer => buffer.now.text !== buffer.saved.text;
