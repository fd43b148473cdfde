// The audit's findings as a queue. Each is accepted, corrected otherwise, or ignored for good, by one key.
import {editColumn} from './cell.js';
import {buttonById, byId, element, inputById, onClick, plural} from './dom.js';
import {open, select} from './navigation.js';
import {operate} from './operations.js';
import {ask} from './server.js';
import {isSameName, state, update, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';
import {giveUp, waitFor} from './waiting.js';

/** @import {Finding} from './messages' */

/** @param {Finding} finding */
const keyOf = ({sentence, word, kind}) => JSON.stringify([sentence, word, kind]);
const queue = () => state.findings?.findings ?? [];
const placeInQueue = () => queue().findIndex(own => state.finding && keyOf(own) === keyOf(state.finding));
/** Where the shown finding stood when it was last open. */
let lastPlace = 0;

/** @param {number} place */
async function show(place) {
  lastPlace = (place + queue().length) % queue().length || 0;
  const finding = queue()[lastPlace] ?? null;
  if (finding) await open({name: finding.sentence}, finding.word);
  update({finding});
}

/** @param {1 | -1} by */
async function step(by) {
  const findings = await ask('findings', {round: state.auditRound});
  if (!findings) return;
  update({findings});
  const place = placeInQueue();
  await show(place < 0 ? lastPlace + Math.min(by, 0) : place + by);
}

/** After any edit, since that may have settled findings, and an undo may have brought one back. */
async function load() {
  if (!state.auditRound) return giveUp('findings');
  const findings = await waitFor('findings', {round: state.auditRound}, 'Auditing the treebank…');
  if (!findings) return;
  const isFirst = !state.findings;
  const earlier = new Set(queue().map(keyOf));
  update({findings});
  const isOnThisWord = (/** @type {Finding} */ own) =>
    isSameName(own.sentence, state.view.name) && own.word === state.word;
  const back = findings.findings.find(own => !earlier.has(keyOf(own)) && isOnThisWord(own));
  if (back && !isFirst) update({finding: back});
  const isTyping = Object.values(state.drafts).some(Boolean);
  if (isFirst && !isTyping) inTurn(() => show(0));
}

/** A key acts on a finding only while its sentence is in view. */
function shownFinding() {
  const {finding, view} = state;
  return finding && placeInQueue() >= 0 && isSameName(finding.sentence, view.name) ? finding : null;
}

/** @param {'accept' | 'dismiss'} how */
function settle(how) {
  saveInTurn(async () => {
    const finding = shownFinding();
    if (!finding) return false;
    const {sentence, word, form, kind, accept} = finding;
    const action = how === 'accept' ? accept : /** @type {const} */ ({do: 'Dismiss', word, form, kind});
    if (!(action && (await operate(sentence, action)))) return false;
    await step(1);
    return true;
  });
}

function correct() {
  const finding = shownFinding();
  if (!finding) return;
  const {field, word} = finding;
  select(word, field === 'head');
  if (field === 'lemma' || field === 'feats') editColumn(field, {isPlaced: true});
  else if (field !== 'head') inputById(field).focus();
}

const audit = (/** @type {number} */ auditRound) => update({auditRound, findings: null, finding: null});

function title() {
  const {finding, findings, working} = state;
  if (!findings) return working.findings;
  if (!queue().length)
    return findings.total ? `All ${plural(findings.total, 'finding')} are settled` : 'The audit finds nothing';
  if (finding && placeInQueue() >= 0) return `Finding ${placeInQueue() + 1} of ${queue().length}`;
  return `${finding ? 'Corrected. ' : ''}${queue().length} left`;
}

/**
 * The audit writes labels between backticks.
 * @param {Finding} finding
 */
function account({id, sentence, word, form, reasons, rules}) {
  const where = isSameName(sentence, state.view.name) ? 'Word' : `${id}, word`;
  const back = () => inTurn(() => open({name: sentence}, word));
  const place = onClick(element('button', {className: 'link'}, `${where} ${word}, `, element('bdi', {}, form)), back);
  const text = `: ${reasons.join('; ')}.${rules.length ? ` Made by ${rules.join(', ')}.` : ''}`;
  return [place, ...text.split('`').map((piece, at) => (at % 2 ? element('code', {}, piece) : piece))];
}

function showAudit() {
  const {auditRound, finding, findings} = state;
  byId('audit').hidden = !auditRound;
  byId('open-audit').ariaPressed = String(Boolean(auditRound));
  byId('finding-title').textContent = title();
  byId('reasons').replaceChildren(...(finding ? account(finding) : []));
  const suggestion = finding?.accept ? `Accept ${finding.suggestion}` : 'No suggestion';
  byId('accept').replaceChildren(element('kbd', {}, 'A'), ` ${suggestion}`);
  byId('accept').title = suggestion;
  for (const id of ['accept', 'correct-it', 'dismiss']) {
    byId(id).hidden = !finding;
    buttonById(id).disabled = !shownFinding() || (id === 'accept' && !finding?.accept);
  }
  byId('next-finding').hidden = !queue().length;
  byId('audit-again').hidden = Boolean(finding) || (!findings && state.working.findings?.endsWith('…'));
}

export const AUDIT_KEYS = /** @type {Record<string, () => unknown>} */ ({
  a: () => settle('accept'),
  c: correct,
  i: () => settle('dismiss'),
  ' ': () => inTurn(() => step(1)),
  b: () => inTurn(() => step(-1)),
});

export function startAuditing() {
  watch(
    () => [state.auditRound, state.editsStamp, state.server?.stamp],
    () => queueMicrotask(load),
  );
  watch(() => [state.auditRound, state.findings, state.finding, state.view, state.working.findings], showAudit);
  onClick(byId('open-audit'), () => audit(state.auditRound ? 0 : Date.now()));
  onClick(byId('audit-again'), () => audit(Date.now()));
  for (const [id, key] of [
    ['accept', 'a'],
    ['correct-it', 'c'],
    ['dismiss', 'i'],
    ['next-finding', ' '],
  ])
    onClick(byId(id), AUDIT_KEYS[key]);
}
