// Showing the server's drawings, in which each word and arc has its word's number as `data-word`.
import {state} from './state.js';

const LEAST_SCALE = 0.88; // a drawing shrinks so far before it scrolls
const NUMBER_BASELINE = 60;
const WORD_HEIGHT = 46;
const LEAF_HEIGHT = 26;
const MARGIN = 40;
const ROOM_FOR_NUMBERS = 12;
const ROOM_UNDER_THE_WORDS = 1;
const LABEL_DISTANCE = 70; // from the selected word to its arc's label, at most

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/**
 * The number of the word whose drawing, or whose arc, this is part of; else 0.
 * @param {EventTarget | null} target
 * @param {string} selector
 */
export function wordOf(target, selector) {
  return target instanceof Element ? Number(target.closest(selector)?.getAttribute('data-word')) : 0;
}

/**
 * A sentence that is drawn again stays where it was scrolled.
 * @param {HTMLElement} holder
 * @param {string} markup
 */
export function draw(holder, markup) {
  const isAgain = holder.dataset.visit === String(state.visit);
  const scrolled = isAgain ? holder.scrollLeft : 0;
  const isAtItsFoot =
    isAgain && holder.scrollTop > 0 && holder.scrollHeight - holder.scrollTop - holder.clientHeight < 2;
  holder.innerHTML = markup;
  holder.dir = state.view.direction;
  holder.dataset.visit = String(state.visit);
  const svg = holder.querySelector('svg');
  if (!svg) return;
  svg.style.minWidth = `${LEAST_SCALE * svg.viewBox.baseVal.width}px`;
  svg.viewBox.baseVal.height += ROOM_FOR_NUMBERS;
  svg.setAttribute('height', String(svg.viewBox.baseVal.height));
  const emptyNodes = state.view.extra_rows.filter(({id}) => id.includes('.'));
  svg.querySelectorAll('.empty-node').forEach((node, place) => {
    node.setAttribute('data-row', emptyNodes[place]?.id ?? '');
  });
  const groups = [...svg.querySelectorAll('.word')].filter(group => group instanceof SVGGElement);
  const boxes = groups.map(group => group.getBBox());
  groups.forEach((group, place) => {
    const {x, width} = boxes[place];
    group.prepend(
      shape('rect', {x: x - 5, y: 1, width: width + 10, height: group.dataset.word ? WORD_HEIGHT : LEAF_HEIGHT, rx: 5}),
    );
    if (!group.dataset.word) return;
    const number = shape('text', {class: 'number', x: x + width / 2, y: NUMBER_BASELINE});
    number.textContent = group.dataset.word;
    group.append(number);
  });
  holder.scrollTo(scrolled, holder.scrollHeight);
  if (!isAtItsFoot) scrollToWords(holder);
}

/**
 * Where not all of it fits, the basic tree goes before the enhanced arcs under the words.
 * @param {HTMLElement} holder
 */
export function scrollToWords(holder) {
  const last = [...holder.querySelectorAll('.word, .token')].at(-1);
  const bottom = last?.getBoundingClientRect().bottom ?? 0;
  holder.scrollBy(0, bottom + ROOM_UNDER_THE_WORDS - holder.getBoundingClientRect().top - holder.clientHeight);
}

/**
 * @param {HTMLElement} holder
 * @param {string} name
 * @param {(word: number) => boolean} applies
 */
export function mark(holder, name, applies) {
  for (const node of holder.querySelectorAll('[data-word]')) node.classList.toggle(name, applies(wordOf(node, 'g')));
}

/**
 * The middle of a long arc may be out of view, so the selected arc has its label near its word.
 * @param {HTMLElement} holder
 */
function moveLabel(holder) {
  for (const moved of holder.querySelectorAll('.arc text[dx]')) moved.removeAttribute('dx');
  const label = holder.querySelector('.arc.selected text');
  if (!label) return;
  const away = Number(label.getAttribute('x')) - Number(holder.querySelector('.selected .form')?.getAttribute('x'));
  if (Math.abs(away) > 2 * LABEL_DISTANCE) label.setAttribute('dx', String(Math.sign(away) * LABEL_DISTANCE - away));
}

/**
 * Mark the selected word and the pattern's matches, and scroll the word into view.
 * @param {HTMLElement} holder
 */
export function showSelection(holder) {
  mark(holder, 'selected', word => word === state.word && !state.row);
  for (const node of holder.querySelectorAll('[data-row]'))
    node.classList.toggle('selected', node.getAttribute('data-row') === state.row);
  mark(holder, 'match', word => state.view.matches.includes(word));
  const word = holder.querySelector('.word.selected, .empty-node.selected');
  moveLabel(holder);
  if (!word) return;
  const frame = holder.getBoundingClientRect();
  const box = word.getBoundingClientRect();
  const isHidden = box.left < frame.left + MARGIN || box.right > frame.right - MARGIN;
  const sideways = isHidden ? (box.left + box.right - frame.left - frame.right) / 2 : 0;
  holder.scrollBy(
    sideways,
    Math.max(0, box.bottom - frame.top - holder.clientHeight) + Math.min(0, box.top - frame.top),
  );
}

/**
 * Give a phrase tree's leaves the numbers of the words that they became. Other leaves, such as traces, get none.
 * @param {HTMLElement} holder
 */
export function numberLeaves(holder) {
  const leaves = [...holder.querySelectorAll('.word:not([data-word])')];
  const forms = leaves.map(leaf => leaf.querySelector('.form')?.textContent);
  let next = 0;
  state.view.rules?.forms.forEach((form, place) => {
    const found = forms.indexOf(form, next);
    if (found < 0) return;
    leaves[found].setAttribute('data-word', String(place + 1));
    next = found + 1;
  });
}
