// The tab in which a sentence is corrected: its drawing, the mouse on it, and the buttons round it.
import {addEnhancedArc, selectRow} from './cell.js';
import {buttonById, byId, element, onClick} from './dom.js';
import {draw, mark, scrollToWords, shape, showSelection, wordOf} from './drawing.js';
import {completed, finishTyping} from './fields.js';
import {select} from './navigation.js';
import {tell} from './notices.js';
import {attach, currentTarget, operate, removeEdit, toggleMark, travel} from './operations.js';
import {selectedWord, sight, state, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';

const MILLISECONDS_OF_A_DOUBLE_CLICK = 400;
const LONG_SENTENCE = 14; // words
let lastClick = {word: 0, at: 0};

const isAdjudicating = () => Boolean(state.server?.agreement);

const isOnTheGraph = () => state.cell?.column === 'deps' || state.isPickingEnhanced || state.row.includes('.');

function showSentence() {
  if (state.tab !== 'correct') return;
  const {view} = state;
  const holder = byId('drawing');
  draw(holder, view.drawing);
  mark(holder, 'unsure', word => view.words[word - 1].is_unsure);
  mark(holder, 'undecided', word => view.words[word - 1].undecided.length > 0);
  byId('correct-id').textContent = byId('correct-id').title = view.id;
  for (const status of ['done', 'doubtful']) byId(status).ariaPressed = String(view.standing === status);
  byId('remove-all').hidden = !view.has_more_edits;
}

/** Of a long sentence, the drawing shows only a part. */
function showReading() {
  const {words, direction, matches} = state.view;
  const seen = sight();
  byId('reading').hidden = words.length <= LONG_SENTENCE;
  byId('reading').dir = direction;
  const parts = (words.length > LONG_SENTENCE ? words : []).flatMap(({form}, place) => {
    const word = element(
      matches.includes(place + 1) ? 'mark' : 'span',
      {className: place + 1 === state.word ? 'current' : ''},
      form,
    );
    return [
      onClick(word, () =>
        state.isPicking ? clickWord(place + 1, seen) : inTurn(() => seen === sight() && select(place + 1)),
      ),
      ' ',
    ];
  });
  byId('reading').replaceChildren(...parts);
  byId('reading').querySelector('.current')?.scrollIntoView({block: 'nearest'});
}

function hint() {
  for (const field of /** @type {const} */ (['deprel', 'upos', 'xpos'])) {
    const typed = state.drafts[field]?.text;
    if (typed) return `Enter saves ${completed(field, typed)}. Esc cancels.`;
  }
  if (state.isPickingEnhanced) return 'Now click the head of the enhanced arc. Esc cancels.';
  if (state.isPicking) return 'Now click its head. Esc cancels.';
  return isAdjudicating() ? 'Or drag a word onto its head.' : 'Click a word and then its head, or drag it there.';
}

function showButtons() {
  const edit = !state.row && selectedWord()?.edit;
  byId('remove').hidden = !edit;
  byId('remove').textContent = `${isAdjudicating() ? 'Clear' : 'Remove'} “${edit}”`;
  byId('remove').title = `Delete: ${edit}`;
  for (const id of ['pick-head', 'make-root']) buttonById(id).disabled = Boolean(state.row);
  byId('pick-head').ariaPressed = String(state.isPicking);
  byId('drawing').classList.toggle('picking', state.isPicking || state.isPickingEnhanced);
  byId('hint').textContent = hint();
  byId('hint').classList.toggle('urgent', hint().endsWith('Esc cancels.'));
  buttonById('undo').disabled = !state.undo.length;
  buttonById('redo').disabled = !state.redo.length;
}

/**
 * In adjudication, where one goes from word to word to look, a click only selects.
 * @param {number} word
 * @param {string} seen
 */
function clickWord(word, seen) {
  saveInTurn(async () => {
    if (seen !== sight()) return false;
    if (!state.isPicking || word === state.word) {
      select(word, !state.isPicking && !isAdjudicating());
      return false;
    }
    select(state.word);
    return attach(currentTarget(), word);
  });
}

/**
 * @param {number} word
 * @param {number} head
 */
function attachShown(word, head) {
  const seen = sight();
  const asShown = currentTarget(word);
  saveInTurn(() => {
    if (seen !== sight()) return attach(asShown, head);
    select(word);
    return attach(currentTarget(), head);
  });
}

/** @param {PointerEvent} event */
const wordAt = event => wordOf(document.elementFromPoint(event.clientX, event.clientY), '#drawing .word');

/**
 * A line follows the pointer until it is let go, on the same word or on another.
 * @param {number} word
 */
function drag(word) {
  const seen = sight();
  const line = shape('path', {class: 'dragged'});
  const ending = new AbortController();
  /** @param {PointerEvent} event */
  function move(event) {
    const svg = byId('drawing').querySelector('svg');
    const start = svg?.querySelector(`.word[data-word="${word}"] .form`)?.getAttribute('x');
    const end = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
    if (start) line.setAttribute('d', `M${start} 2L${end.x} ${end.y}`);
    svg?.append(line);
  }
  /** @param {PointerEvent} event */
  function end(event) {
    ending.abort();
    line.remove();
    const head = event.type === 'pointerup' && seen === sight() ? wordAt(event) : 0;
    const isSecond = lastClick.word === word && event.timeStamp - lastClick.at < MILLISECONDS_OF_A_DOUBLE_CLICK;
    lastClick = {word: head === word ? word : 0, at: event.timeStamp};
    if (head === word && !isSecond) clickWord(word, seen);
    else if (head && head !== word) attachShown(word, head);
  }
  addEventListener('pointermove', move, {signal: ending.signal});
  addEventListener('pointerup', end, {signal: ending.signal});
  addEventListener('pointercancel', end, {signal: ending.signal});
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button) return;
  const seen = sight();
  const word = wordOf(event.target, '.word');
  const arc = wordOf(event.target, '.arc');
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  finishTyping();
  const emptyNode = event.target instanceof Element && event.target.closest('.empty-node')?.getAttribute('data-row');
  if (state.isPickingEnhanced && (word || emptyNode)) {
    event.preventDefault(); // the table's box gets the focus, and must keep it
    addEnhancedArc(emptyNode || String(word));
  } else if (emptyNode) inTurn(() => seen === sight() && selectRow(emptyNode));
  else if (word) drag(word);
  else if (arc) inTurn(() => seen === sight() && select(arc));
}

export function startCorrecting() {
  watch(() => [state.view, state.tab], showSentence);
  watch(() => [state.view, state.tab, state.word], showReading);
  watch(
    () => [state.view, state.tab, state.word, state.row],
    () => showSelection(byId('drawing')),
  );
  watch(
    () => [
      state.view,
      state.word,
      state.row,
      state.isPicking,
      state.isPickingEnhanced,
      state.drafts,
      state.undo,
      state.redo,
    ],
    showButtons,
  );
  watch(
    () => [isOnTheGraph(), state.view, state.row],
    () => isOnTheGraph() && byId('drawing').scrollBy(0, byId('drawing').scrollHeight),
  );
  new ResizeObserver(() => {
    scrollToWords(byId('drawing'));
    showSelection(byId('drawing'));
  }).observe(byId('drawing'));
  byId('drawing').addEventListener('pointerdown', press);
  byId('undo').addEventListener('click', () => travel('undo'));
  byId('redo').addEventListener('click', () => travel('redo'));
  onClick(byId('done'), () => toggleMark('done'));
  onClick(byId('doubtful'), () => toggleMark('doubtful'));
  onClick(byId('pick-head'), () => inTurn(() => select(state.word, !state.isPicking)));
  onClick(byId('make-root'), () =>
    saveInTurn(() => {
      select(state.word);
      return attach(currentTarget(), 0);
    }),
  );
  onClick(byId('remove'), removeEdit);
  onClick(byId('remove-all'), () => {
    const {name, id, is_split_or_joined: isSplitOrJoined} = state.view;
    const remove = () => saveInTurn(() => operate(name, {do: 'RemoveAll'}));
    const question = `${id} has been split or joined. Undo that too, and remove the edits of all its parts?`;
    if (isSplitOrJoined) tell('remark', question, {actions: {'Remove them all': remove, Cancel() {}}});
    else remove();
  });
}
