// Rules that would make the user's corrections, each with all that else it would change.
import {openFile, saveAll} from './buffers.js';
import {button, byId, element, onClick, plural, table, words} from './dom.js';
import {open} from './navigation.js';
import {problemOf, tell} from './notices.js';
import {refresh} from './refreshing.js';
import {extend} from './rules.js';
import {state, update, watch} from './state.js';
import {inTurn} from './turns.js';
import {giveUp, waitFor} from './waiting.js';

/** @import {Places, SuggestedRule} from './messages' */

/** The corrections that the suggestions were learnt from. */
let learntFrom = '';
const isAdding = () => state.working.accept_rule?.endsWith('…');

async function suggest() {
  if (state.panel !== 'suggestions') return giveUp('suggestions');
  await inTurn(() => update({suggestions: null})); // after the edits that are on their way
  learntFrom = state.editsStamp;
  const suggestions = await waitFor(
    'suggestions',
    {round: Date.now()},
    'Looking for rules that would make your corrections…',
  );
  if (suggestions) update({suggestions});
}

/** @param {SuggestedRule} rule */
async function accept({name, text}) {
  if (!(await inTurn(saveAll))) return tell('failure', 'One of your rule files is not saved; settle that first');
  const wasBuiltIn = state.server?.pack?.offer;
  const tellWhy = (/** @type {unknown} */ error) => tell('failure', `The rule is not added: ${problemOf(error)}`);
  const accepted = await waitFor('accept_rule', {text}, `Trying ${name} on the pack’s examples…`, tellWhy);
  if (!accepted) return;
  const {file, line, remark} = accepted;
  await inTurn(refresh);
  const show = () =>
    inTurn(() => {
      update({tab: 'rules'});
      return openFile(file, line);
    });
  const parts = [
    `The rule ${name} is now in ${file}`,
    remark,
    wasBuiltIn && `Next time, start with --rules ${wasBuiltIn}`,
  ];
  tell('accepted', parts.filter(Boolean).join('. '), {actions: {'Show it': show, Close() {}}});
}

/**
 * @param {string} title
 * @param {Places} places
 * @param {boolean} isOpen
 */
function listOf(title, {count, first}, isOpen) {
  if (!count) return '';
  const rows = first.map(({source, id, word, excerpt, change}) => [
    button(() => inTurn(() => open({source}, word)), id),
    words(excerpt),
    change.replaceAll('->', '→'),
  ]);
  const list = table([], rows);
  const more = count > first.length ? `And ${(count - first.length).toLocaleString('en')} more.` : '';
  return element('details', {open: isOpen}, element('summary', {}, title), element('div', {}, list, more));
}

/** @param {SuggestedRule} rule */
function boxOf(rule) {
  const {name, text, fixed, broken, elsewhere} = rule;
  const pack = state.server?.pack;
  const add =
    pack?.offer && pack.offer_exists
      ? button(() => inTurn(extend), `Go on with ${pack.offer}, to add rules there`)
      : button(() => isAdding() || accept(rule), `Add to ${pack?.offer ?? pack?.first.split('/').at(-2)}`);
  add.className = 'main';
  const others = plural(elsewhere.count, 'other place');
  const counts = ` makes ${fixed.count} of your corrections, breaks ${broken.count}, and changes ${others}`;
  const bare = text.replace(/^#.*\n/gm, '').split(/^ {2}examples:/m)[0];
  const places = [
    listOf(`Breaks ${plural(broken.count, 'word')} in sentences that you have corrected`, broken, true),
    listOf(`Changes ${others}`, elsewhere, true),
    listOf(`Makes ${plural(fixed.count, 'correction')}`, fixed, !elsewhere.count),
  ];
  return element(
    'div',
    {className: 'suggestion'},
    element('div', {className: 'row'}, element('span', {}, element('b', {}, name), counts), add),
    element('pre', {}, bare.trim()),
    element('div', {className: 'places'}, ...places),
  );
}

function showTitle() {
  const {suggestions, working, editsStamp} = state;
  const from = suggestions && `from ${plural(suggestions.sentences, 'corrected sentence')}`;
  const found = suggestions?.rules.length ? plural(suggestions.rules.length, 'rule') : 'No rule follows';
  byId('suggestions-title').textContent =
    (isAdding() && working.accept_rule) || working.suggestions || (suggestions ? `${found} ${from}` : '');
  byId('suggest-again').hidden = suggestions ? editsStamp === learntFrom : Boolean(working.suggestions?.endsWith('…'));
}

function showRules() {
  const rules = state.suggestions?.rules;
  const advice =
    'Correct more cases of the same kind, and mark right sentences as done: those show where a rule must not apply.';
  byId('suggestions').replaceChildren(
    ...(rules?.length === 0 ? [element('p', {className: 'faint'}, advice)] : (rules ?? []).map(boxOf)),
  );
}

export function startSuggesting() {
  watch(
    () => [state.panel === 'suggestions', state.server?.stamp],
    () => queueMicrotask(suggest),
  );
  watch(() => [state.suggestions], showRules);
  watch(() => [state.suggestions, state.working, state.editsStamp], showTitle);
  onClick(byId('suggest-again'), suggest);
}
