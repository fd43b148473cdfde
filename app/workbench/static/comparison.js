// Two texts of a rule file side by side: in a conflict, or to bring an earlier one back.
import {change, compare, take, withText} from './buffers.js';
import {button, byId, element, find, onClick} from './dom.js';
import {saveNow} from './editor.js';
import {tell} from './notices.js';
import {ask} from './server.js';
import {openBuffer, state, update, watch} from './state.js';
import {inTurn} from './turns.js';

/** @import {Version} from './messages' */
/** @import {Buffer, Comparison} from './state.js' */

/** @type {Record<string, string>} */
const ORIGINS = {page: 'saved from the page', disk: 'found on the disk', unsaved: 'typed in a conflict'};
const LINES_AROUND = 2;

/**
 * @param {Version[]} versions
 * @param {string} id
 */
async function showVersion(versions, id) {
  const buffer = openBuffer();
  if (buffer) await compare(buffer, await ask('version', {name: state.file, id}), {versions, chosen: id});
}

async function showHistory() {
  const versions = await ask('versions', {name: state.file});
  if (versions.length < 2) tell('remark', `${state.file} has no earlier version yet`);
  else await showVersion(versions, versions[1].id);
}

/**
 * @param {Buffer} buffer
 * @param {Comparison} comparison
 */
function actions(buffer, comparison) {
  const {theirs} = buffer;
  if (theirs)
    return [
      button(() => saveNow(buffer, theirs.seen), 'Keep my text'),
      button(() => inTurn(() => take(buffer, theirs)), 'Take the other'),
    ];
  function bringBack() {
    change(buffer, withText(buffer.now, comparison.text));
    update({comparison: null});
    saveNow(buffer);
  }
  return [button(bringBack, 'Bring it back'), button(() => update({comparison: null}), 'Close')];
}

/**
 * The lines that differ, with a few round them.
 * @param {Comparison} comparison
 */
function rows({lines}) {
  const differs = lines.map(({left, right}) => left !== right);
  const isShown = lines.map((_, at) =>
    differs.slice(Math.max(0, at - LINES_AROUND), at + LINES_AROUND + 1).includes(true),
  );
  return lines.flatMap(({left, right}, at) => {
    if (!isShown[at] && at && !isShown[at - 1]) return [];
    const cells = (isShown[at] ? [left, right] : ['⋯', '⋯']).map(text =>
      element('td', {className: text === null ? 'absent' : ''}, text ?? ''),
    );
    return [element('tr', {className: differs[at] ? 'differs' : ''}, ...cells)];
  });
}

function showComparison() {
  const {comparison} = state;
  const buffer = openBuffer();
  const isShown = comparison && buffer && comparison.file === state.file;
  byId('comparison').hidden = !isShown;
  if (!isShown) return;
  const title = buffer.theirs ? 'Not saved: another tab or editor has changed this file too' : 'An earlier text';
  byId('comparison-title').textContent = title;
  byId('version').hidden = !comparison.versions.length;
  const options = comparison.versions.map(({id, time, origin}) => {
    const when = new Date(1000 * time).toLocaleString();
    return element('option', {value: id, selected: id === comparison.chosen}, `${when}, ${ORIGINS[origin]}`);
  });
  byId('version').replaceChildren(...options);
  byId('comparison-actions').replaceChildren(...actions(buffer, comparison));
  const headings = buffer.theirs ? ['My text', 'The other'] : ['Now', 'Earlier'];
  const top = element('tr', {}, ...headings.map(heading => element('th', {}, heading)));
  const isSame = comparison.lines.every(({left, right}) => left === right);
  byId('compared').replaceChildren(isSame ? 'The two are the same.' : element('table', {}, top, ...rows(comparison)));
}

export function startComparison() {
  watch(() => [state.comparison, state.file], showComparison);
  onClick(byId('history'), () => inTurn(showHistory));
  byId('version').addEventListener('change', () => {
    const {value} = find('version', HTMLSelectElement);
    inTurn(() => showVersion(state.comparison?.versions ?? [], value));
  });
}
