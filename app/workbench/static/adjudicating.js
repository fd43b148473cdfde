// Adjudication is correcting, with the annotators' arcs on offer.
import {button, byId, element, table} from './dom.js';
import {draw, showSelection} from './drawing.js';
import {firstRow, open, select} from './navigation.js';
import {tell} from './notices.js';
import {currentTarget, operate} from './operations.js';
import {selectedWord, state, watch} from './state.js';
import {inTurn, saveInTurn} from './turns.js';

/** @import {Target} from './state.js' */

export async function nextDispute() {
  const later = state.view.words.findIndex((word, place) => word.is_undecided && place >= state.word) + 1;
  const earlier = state.view.words.findIndex(word => word.is_undecided) + 1;
  if (later || (earlier && earlier !== state.word)) return select(later || earlier);
  const row =
    (await firstRow({show: 'disputed', start: state.view.number + 1})) ??
    (await firstRow({show: 'disputed', start: 0}));
  if (!row) return tell('remark', `No disputed arc is left. Write ${state.server?.output} with the button above`);
  await open({name: row.name, number: row.number});
  select(state.view.words.findIndex(word => word.is_undecided) + 1);
}

/**
 * @param {Target} target
 * @param {[number | null, string] | undefined} arc
 */
async function decide({sentence, word, form, seen}, arc) {
  if (!arc || arc[0] === null) return false;
  const isSaved = await operate(sentence, {
    do: 'Decide',
    word,
    form,
    head: arc[0],
    deprel: arc[1],
    seen: seen.head,
    seen_deprel: seen.deprel,
  });
  if (isSaved) await nextDispute();
  return isSaved;
}

const isOnOffer = () => state.view.disputed.includes(state.word) || Boolean(selectedWord()?.edit);

/** @param {number} annotator */
export function decideByKey(annotator) {
  saveInTurn(
    async () => isOnOffer() && decide(currentTarget(), state.view.annotators[annotator]?.arcs[state.word - 1]),
  );
}

function showOptions() {
  const {annotators, words} = state.view;
  byId('options').hidden = !state.server?.agreement;
  const word = selectedWord();
  const {visit} = state;
  const asShown = currentTarget();
  const target = () => (visit === state.visit ? currentTarget(asShown.word) : asShown);
  const options = (word && isOnOffer() ? annotators : []).map(({name, arcs}, place) => {
    const arc = arcs[state.word - 1];
    const [head, deprel] = arc;
    const ending = head ? [` of ${head} `, element('bdi', {}, words[head - 1].form)] : [];
    const title = `${name}: ${head === null ? 'no arc' : deprel}`;
    const key = element('kbd', {}, String(place + 1));
    const option = button(() => saveInTurn(() => decide(target(), arc)), key, ` ${title}`, ...ending);
    option.ariaPressed = String(head !== null && head === word?.head && deprel === word.deprel);
    option.toggleAttribute('disabled', head === null);
    return option;
  });
  const skip = button(() => inTurn(nextDispute), element('kbd', {}, 'Space'), ' Next disputed arc');
  byId('options').replaceChildren(...options, skip);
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
    element('h2', {}, `${decided} of ${disputed} disputed arcs decided${tally.join('')}`),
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
  watch(() => [state.view, state.word], showOptions);
  watch(() => [state.visit, JSON.stringify(state.view.annotators)], showAnnotators);
  watch(() => [state.view, state.visit, state.word], showSelections);
  watch(() => [JSON.stringify([state.server?.agreement, state.server?.remarks])], showAgreement);
  watch(() => [JSON.stringify(state.server?.remarks)], tellRemarks);
  addEventListener('resize', showSelections);
}
