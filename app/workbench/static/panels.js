// The bar at the foot of the page, which opens one panel at a time under the sentence.
import {byId, onClick} from './dom.js';
import {state, update, watch} from './state.js';

/** @import {Panel} from './state.js' */

/** @type {Panel[]} */
const PANELS = ['table', 'matches', 'suggestions', 'keys'];

/** @param {Panel} panel */
export const togglePanel = panel => update({panel: state.panel === panel ? '' : panel});

/** A button appears once there is something for it to do. */
function showPanels() {
  const {server, panel, filter} = state;
  byId('open-matches').hidden = !(filter.pattern.trim() || panel === 'matches');
  byId('open-suggestions').hidden = !(server?.pack && (server.has_edits || panel === 'suggestions'));
  for (const name of PANELS) {
    byId(`${name}-panel`).hidden = name !== panel;
    byId(`open-${name}`).ariaPressed = String(name === panel);
  }
  byId('correct').classList.toggle('tall', state.isTall && panel === 'table');
  byId('taller').ariaPressed = String(state.isTall);
  byId('validator').textContent = server?.validator ?? '';
}

export function startPanels() {
  watch(() => [state.panel, state.server, state.filter, state.isTall], showPanels);
  onClick(byId('taller'), () => update({isTall: !state.isTall}));
  for (const name of PANELS) onClick(byId(`open-${name}`), () => togglePanel(name));
}
