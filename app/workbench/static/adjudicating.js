// Adjudication is correcting, with the annotators' arcs on offer.
import {button, byId, element, table} from './dom.js';
import {draw, showSelection} from './drawing.js';
import {firstRow, open, select} from './navigation.js';
import {tell} from './notices.js';
import {currentTarget, operate, shown} from './operations.js';
import {selectedWord, state, update, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';

/** @import {Line, WordView} from './messages' */
/** @import {Target} from './state.js' */
/** @typedef {WordView['disputed'][0]} Aspect */

/** @type {Record<Aspect, string>} */
const TITLES = {arc: 'Arc', upos: 'UPOS', xpos: 'XPOS', lemma: 'Lemma', feats: 'Features'};

/** @param {WordView} word */
const isUndecided = word => word.undecided.length > 0;

/** @returns {Aspect[]} */
function aspectsOfWord() {
  const word = selectedWord();
  return word?.edited.includes('deprel')
    ? [...new Set([/** @type {const} */ ('arc'), ...word.disputed])]
    : (word?.disputed ?? []);
}

/** @returns {Aspect | undefined} */
const aspectOnOffer = () => state.aspect || selectedWord()?.undecided[0] || aspectsOfWord()[0];

/** @param {boolean} isSkipping Else the word's own disputes come first. */
export async function nextDispute(isSkipping = true) {
  const own = selectedWord()?.undecided ?? [];
  const aspect = own[isSkipping ? own.indexOf(aspectOnOffer() ?? 'arc') + 1 : 0];
  if (aspect) return update({aspect});
  const later = state.view.words.findIndex((word, place) => isUndecided(word) && place >= state.word) + 1;
  const earlier = state.view.words.findIndex(isUndecided) + 1;
  if (later || (earlier && earlier !== state.word)) return select(later || earlier);
  const row =
    (await firstRow({show: 'disputed', start: state.view.number + 1})) ??
    (await firstRow({show: 'disputed', start: 0}));
  if (!row) return tell('remark', `Nothing disputed is left. Write ${state.server?.output} with the button above`);
  await open({name: row.name, number: row.number});
  select(state.view.words.findIndex(isUndecided) + 1);
}

/**
 * @param {Target} target
 * @param {Aspect} aspect
 * @param {Line | undefined} theirs
 */
async function decide({sentence, word, form, seen}, aspect, theirs) {
  if (!theirs) return false;
  const {head, deprel} = theirs;
  let isSaved = false;
  if (aspect !== 'arc') {
    const value = theirs[aspect];
    isSaved = await operate(sentence, {
      do: 'Label',
      word,
      form,
      field: aspect,
      value,
      seen: seen[aspect],
      is_new: true,
    });
  } else if (head !== null)
    isSaved = await operate(sentence, {
      do: 'Decide',
      word,
      form,
      head,
      deprel,
      seen: seen.head,
      seen_deprel: seen.deprel,
    });
  if (isSaved) await nextDispute(false);
  return isSaved;
}

/** @param {number} annotator */
export function decideByKey(annotator) {
  saveInTurn(async () => {
    const aspect = aspectOnOffer();
    const chosen = state.view.annotators[annotator];
    return aspect && chosen?.silent.includes(aspect) === false
      ? decide(currentTarget(), aspect, chosen.words[state.word - 1])
      : false;
  });
}

/**
 * Of features, only those are shown on which the annotators differ.
 * @param {Aspect} aspect
 * @param {Line} theirs
 */
function offered(aspect, theirs) {
  if (aspect === 'feats') {
    const all = state.view.annotators
      .filter(({silent}) => !silent.includes(aspect))
      .map(({words}) => words[state.word - 1].feats.split('|'));
    const own = theirs.feats.split('|').filter(feature => !all.every(features => features.includes(feature)));
    return [shown(own.join(' ')) || 'none of those'];
  }
  if (aspect !== 'arc') return [element('bdi', {}, shown(theirs[aspect]) || 'none')];
  const {head, deprel} = theirs;
  if (head === null) return ['no arc'];
  return head ? [`${deprel} of ${head} `, element('bdi', {}, state.view.words[head - 1].form)] : [deprel];
}

/**
 * @param {Aspect} aspect
 * @param {WordView} word
 */
function optionsFor(aspect, word) {
  const {visit} = state;
  const asShown = currentTarget();
  const target = () => (visit === state.visit ? currentTarget(asShown.word) : asShown);
  return state.view.annotators.map(({name, words, silent}, place) => {
    const theirs = words[state.word - 1];
    const key = element('kbd', {}, String(place + 1));
    const choose = () => saveInTurn(() => decide(target(), aspect, theirs));
    const option = button(choose, key, ` ${name}: `, ...offered(aspect, theirs));
    const isSame =
      aspect === 'arc' ? theirs.head === word.head && theirs.deprel === word.deprel : theirs[aspect] === word[aspect];
    option.ariaPressed = String(isSame && !word.undecided.includes(aspect));
    option.toggleAttribute('disabled', aspect === 'arc' ? theirs.head === null : silent.includes(aspect));
    return option;
  });
}

function showOptions() {
  byId('disputes').hidden = !state.server?.agreement;
  const word = selectedWord();
  const aspect = aspectOnOffer();
  const aspects = aspectsOfWord().map(own => {
    const tab = button(
      () => inTurn(() => update({aspect: own})),
      TITLES[own],
      word?.undecided.includes(own) ? '' : ' ✓',
    );
    return Object.assign(tab, {className: 'quiet', ariaPressed: String(own === aspect)});
  });
  const skip = button(() => inTurn(nextDispute), element('kbd', {}, 'Space'), ' Next dispute');
  byId('aspects').replaceChildren(...aspects);
  byId('options').replaceChildren(...(word && aspect ? optionsFor(aspect, word) : []), skip);
}

const holders = () => [...byId('annotators').querySelectorAll('div')];

function showAnnotators() {
  const {annotators} = state.view;
  const boxes = annotators.map(({name}) => element('section', {}, element('h2', {}, name), element('div', {})));
  byId('annotators').replaceChildren(...boxes);
  holders().forEach((holder, place) => {
    holder.className = 'drawing';
    draw(holder, annotators[place].drawing);
  });
}

function showAgreement() {
  const agreement = state.server?.agreement;
  byId('agreement').hidden = !agreement;
  if (!agreement) return;
  const {pairs, signature, disputed, decided, upheld} = agreement;
  const tally = Object.entries(upheld).map(([name, count]) => (count ? `, ${count} as ${name} had it` : ''));
  const rows = pairs.map(({first, second, aspect, agreement: share, kappa, band}) => [
    `${first} and ${second}`,
    aspect,
    share === null ? '' : `${share.toFixed(1)}%`,
    kappa?.toFixed(3) ?? '',
    kappa === null ? '' : band,
  ]);
  byId('agreement').replaceChildren(
    element('h2', {}, `${decided} of ${disputed} disputed values decided${tally.join('')}`),
    table(['Annotators', 'On', 'Agreement', 'Kappa', ''], rows),
    element('p', {className: 'faint signature'}, signature),
    ...(state.server?.remarks ?? []).map(remark => element('p', {className: 'remark'}, remark)),
  );
}

function tellRemarks() {
  const [first, ...others] = state.server?.remarks ?? [];
  const more = others.length ? `. The foot of the page has ${others.length} more such remarks` : '';
  if (first) tell('remarks', first + more, {lasts: 'until closed'});
}

export function startAdjudicating() {
  const showSelections = () => holders().forEach(showSelection);
  watch(() => [state.view, state.word, state.aspect], showOptions);
  watch(() => [state.visit, JSON.stringify(state.view.annotators)], showAnnotators);
  watch(() => [state.view, state.visit, state.word], showSelections);
  watch(() => [JSON.stringify([state.server?.agreement, state.server?.remarks])], showAgreement);
  watch(() => [JSON.stringify(state.server?.remarks)], tellRemarks);
  addEventListener('resize', showSelections);
}
