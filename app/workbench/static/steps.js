// The steps of undo and redo outlive a reload of the tab. The server checks each before it takes it.
import {state, update} from './state.js';

const KEY = 'steps';
const MOST_STEPS = 100;
const MOST_SWAPS = 200; // a larger step would not fit into the browser's storage

/** @param {import('./state.js').Step[]} steps */
function storable(steps) {
  const afterTheLarge = steps.slice(steps.findLastIndex(({swaps}) => swaps.length > MOST_SWAPS) + 1);
  return afterTheLarge.slice(-MOST_STEPS).map(({sentence, word, swaps}) => ({sentence, word, swaps}));
}

function store() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({undo: storable(state.undo), redo: storable(state.redo)}));
  } catch {
    sessionStorage.removeItem(KEY); // it is full
  }
}

export function startSteps() {
  update(JSON.parse(sessionStorage.getItem(KEY) ?? '{}'));
  addEventListener('pagehide', store);
}
