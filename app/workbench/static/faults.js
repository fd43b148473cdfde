// What is wrong with the open sentence: that it is no tree yet, and what the validator and the pack's checks say.
import {selectRow} from './cell.js';
import {button, byId, element} from './dom.js';
import {mark} from './drawing.js';
import {capitalized} from './notices.js';
import {state, update, watch} from './state.js';
import {inTurn} from './turns.js';
import {waitFor} from './waiting.js';

/** @import {Fault} from './messages' */

/** The last verdict stays until the next, unless the words have other numbers by now. */
export function faults() {
  const {verdict, view, visit} = state;
  const holds = verdict?.seen === view.seen || (verdict?.visit === visit && verdict.words === view.words.length);
  return [...view.faults, ...(holds ? verdict.faults : [])];
}

async function validate() {
  const {view, visit, server, tab} = state;
  if (!server?.has_validator || tab !== 'correct' || !view.name.key || state.verdict?.seen === view.seen) return;
  const verdict = await waitFor('verdict', view.name, '');
  if (verdict) update({verdict: {...verdict, visit, words: view.words.length}});
}

/** @param {Fault} fault */
const isCurrent = ({row}) => row === (state.row || String(state.word));

/** @param {Fault} fault */
function line(fault) {
  const {visit} = state;
  const place = element('b', {}, fault.row ? `Word ${fault.row}` : 'Sentence');
  const name = element('small', {}, `(${fault.name})`);
  const show = () => fault.row && inTurn(() => visit === state.visit && selectRow(fault.row));
  const node = button(show, place, ` ${capitalized(fault.text)} `, name);
  node.classList.toggle('warning', fault.is_warning);
  node.classList.toggle('current', isCurrent(fault));
  return node;
}

function showFaults() {
  if (state.tab !== 'correct') return;
  const {view, verdict} = state;
  const found = faults();
  const isUnderWay = view.words.some(word => word.undecided.length);
  byId('problem').textContent =
    view.warning || (isUnderWay ? '' : capitalized(view.problem)) || state.working.verdict || '';
  byId('fault-list').replaceChildren(
    ...[...found.filter(isCurrent), ...found.filter(own => !isCurrent(own))].map(line),
  );
  if (found.length > 1) byId('fault-list').firstElementChild?.prepend(element('small', {}, `1 of ${found.length} `));
  byId('fault-list').classList.toggle('stale', Boolean(verdict?.faults.length) && verdict?.seen !== view.seen);
  byId('faults').scrollTop = 0;
  mark(byId('drawing'), 'faulty', word =>
    found.some(({row, is_warning: isWarning}) => row === String(word) && !isWarning),
  );
}

export function startFaults() {
  watch(
    () => [state.view.seen, state.tab, state.server?.has_validator],
    () => queueMicrotask(validate),
  );
  watch(() => [state.view, state.verdict, state.tab, state.word, state.row, state.working.verdict], showFaults);
}
