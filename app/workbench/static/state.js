// All that the page knows. `update` is the one way to change it, and views `watch` the parts that they show.
/** @import {ComparedLine, Completions, Finding, Findings, Groups, Name, Preview, Row, RuleFile} from './messages' */
/** @import {State, SuggestedRules, Swap, Verdict, Version, View, WordView} from './messages' */

/**
 * @typedef {'form' | 'lemma' | 'upos' | 'xpos' | 'feats' | 'head' | 'deprel' | 'deps' | 'misc'} Column
 * @typedef {'head' | 'deprel' | 'upos' | 'xpos' | 'note'} Field One of the boxes under the drawing.
 * @typedef {object} Target What an edit is meant for.
 * @property {Name} sentence
 * @property {number} word
 * @property {string} row Unless it is the word: the id of a multiword token or an empty node, or # and a comment's place.
 * @property {string} form
 * @property {string} numbering
 * @property {Record<Column | 'note' | 'comment', string>} seen
 * @typedef {'split' | 'insert' | 'token'} Recutting What the box in the table asks for forms for.
 * @typedef {'' | 'table' | 'matches' | 'suggestions' | 'keys'} Panel
 * @typedef {{text: string, target: Promise<Target>, savedText?: string, isWaiting?: boolean, base?: string}} Draft Text being typed.
 * @typedef {{sentence: Name, word: number, swaps: Swap[], draft?: Draft}} Step One edit, for undo.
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
  name: {id: '', key: '', twins: 0, part: ''},
  id: '',
  number: 0,
  is_other: false,
  direction: 'ltr',
  comments: [],
  words: [],
  extra_rows: [],
  drawing: '',
  standing: '',
  note: '',
  problem: '',
  warning: '',
  faults: [],
  matches: [],
  entry: '',
  has_more_edits: false,
  is_split_or_joined: false,
  seen: '',
  numbering: '',
  rules: null,
  annotators: [],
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
  /** In the table, another row than the word's may be selected, as in `Target`. */
  row: '',
  /** The cell of that row that is being typed in. */
  cell: /** @type {{column: Column, recutting?: Recutting} | null} */ (null),
  /** Whether the next node to be clicked gets an enhanced arc to the selected one. */
  isPickingEnhanced: false,
  /** In adjudication, which of the word's disputes is on offer, if the user has chosen. */
  aspect: /** @type {WordView['disputed'][0] | ''} */ (''),
  panel: /** @type {Panel} */ (''),
  /** Whether the table takes the drawing's room too. */
  isTall: false,

  /** What is worked out in the background. Each is null until it is ready. */
  verdict: /** @type {(Verdict & {visit: number, words: number}) | null} */ (null),
  groups: /** @type {Groups | null} */ (null),
  preview: /** @type {Preview | null} */ (null),
  suggestions: /** @type {SuggestedRules | null} */ (null),
  findings: /** @type {Findings | null} */ (null),
  /** The one that is shown. It stays after its word has been corrected. */
  finding: /** @type {Finding | null} */ (null),
  /** Another number asks for a new audit; 0 while the queue is closed. */
  auditRound: 0,
  /** By topic, what is being waited for, or why it has failed. */
  working: /** @type {Record<string, string>} */ ({}),

  filter: {pattern: '', show: '', keys: '', values: /** @type {string[]} */ ([])},
  /** The rows are all that pass the filter from `start` up to `next`, or to the end. */
  list: {rows: /** @type {Row[]} */ ([]), start: 0, next: /** @type {number | null} */ (0)},

  drafts: /** @type {Partial<Record<Field | 'cell', Draft>>} */ ({}),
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
/** The rules' tab has the words of the input, however the user has cut them. */
export const wordCount = () => (state.tab === 'rules' && state.view.rules?.forms.length) || state.view.words.length;
/** It changes whenever a word's number in the drawing may stand for another word. */
export const sight = () => `${state.visit} ${state.view.numbering}`;
export const openBuffer = () => state.buffers.get(state.file);

/**
 * @param {Name} one
 * @param {Name} other
 */
export const isSameName = (one, other) => one.key === other.key && one.id === other.id && one.part === other.part;

/** @param {Buffer} buffer */
export const isUnsaved = buffer => buffer.now.text !== buffer.saved.text;
