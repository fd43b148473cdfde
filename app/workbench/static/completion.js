// The list of choices under the caret, in a rule file or in the table. Tab takes one; Enter only takes one that the arrows have chosen.
import {change} from './buffers.js';
import {byId, element, find} from './dom.js';
import {ask} from './server.js';
import {state, update, watch} from './state.js';

/** @import {Buffer} from './state.js' */

const LINE_HEIGHT = 20;
const box = find('text', HTMLTextAreaElement);
const textBeforeCaret = () => box.value.slice(0, box.selectionEnd);

/** @param {boolean} isAskedFor Else there is a list only once a word is begun. */
export async function offerCompletions(isAskedFor) {
  const before = textBeforeCaret();
  const isInsideAWord = /[\w-]/.test(box.value.charAt(before.length));
  update({completions: null});
  if (box.readOnly || (!isAskedFor && (isInsideAWord || !/[\w-]$/.test(before) || /^\s*-$/m.test(before.slice(-80)))))
    return;
  const found = await ask('complete', {name: state.file, before}).catch(() => null);
  if (found?.choices.length && before === textBeforeCaret() && document.activeElement === box)
    update({completions: {...found, at: before.length, chosen: null}});
}

/**
 * @param {Buffer} buffer
 * @param {string} choice
 */
export function acceptCompletion(buffer, choice) {
  if (!state.completions) return false;
  const {at, typed} = state.completions;
  const before = buffer.now.text.slice(0, at - typed.length) + choice;
  change(buffer, {text: before + buffer.now.text.slice(at), start: before.length, end: before.length});
  update({completions: null});
  return true;
}

/**
 * Gives whether the key was one for the list.
 * @param {KeyboardEvent} event
 * @param {(choice: string) => void} accept
 * @param {() => unknown} offer
 */
export function completionKey({key, ctrlKey}, accept, offer) {
  if (ctrlKey && key === ' ') return Boolean(offer());
  const {completions} = state;
  if (!completions) return false;
  const {choices, chosen} = completions;
  if (key === 'Tab' || (key === 'Enter' && chosen !== null)) accept(choices[chosen ?? 0]);
  else if (key === 'Escape') update({completions: null});
  else if (key === 'ArrowDown') update({completions: {...completions, chosen: ((chosen ?? -1) + 1) % choices.length}});
  else if (key === 'ArrowUp' && chosen !== null)
    update({completions: {...completions, chosen: chosen ? chosen - 1 : null}});
  else return false;
  return true;
}

/** @param {string} text */
function widthOf(text) {
  const canvas = document.createElement('canvas').getContext('2d');
  if (!canvas) return 0;
  const {fontSize, fontFamily} = getComputedStyle(box);
  canvas.font = `${fontSize} ${fontFamily}`;
  return canvas.measureText(text).width;
}

/** @param {number} at */
function placeInText(at) {
  const lines = box.value.slice(0, at).split('\n');
  const frame = box.getBoundingClientRect();
  const left = frame.left + widthOf(lines.at(-1) ?? '') - box.scrollLeft;
  return {left, below: frame.top + lines.length * LINE_HEIGHT - box.scrollTop};
}

/**
 * @param {'rules' | 'correct'} tab
 * @param {(choice: string) => void} accept
 */
export function onChoosing(tab, accept) {
  byId('completions').addEventListener('pointerdown', event => {
    event.preventDefault();
    const {target} = event;
    if (state.tab === tab && target instanceof HTMLElement && target.role === 'option') accept(target.textContent);
  });
}

function showCompletions() {
  const list = byId('completions');
  list.hidden = !state.completions;
  if (!state.completions) return;
  const {choices, chosen, at, typed} = state.completions;
  const options = choices.map((choice, place) =>
    element('div', {role: 'option', ariaSelected: String(place === chosen)}, choice),
  );
  list.replaceChildren(...options);
  const cell = byId('cell').getBoundingClientRect();
  const {left, below} = state.tab === 'rules' ? placeInText(at - typed.length) : {left: cell.left, below: cell.bottom};
  const fitsBelow = below + list.offsetHeight < innerHeight;
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth)}px`;
  list.style.top = `${fitsBelow ? below : below - (cell.height || LINE_HEIGHT) - list.offsetHeight}px`;
}

export function startCompletion() {
  watch(() => [state.completions], showCompletions);
}
