// The tab in which rules are edited: the sentence with the rules behind it, the pack's files, and what has changed.
import {openFile, saveAll} from './buffers.js';
import {button, byId, element, find, onClick, plural, table} from './dom.js';
import {draw, numberLeaves, showSelection, wordOf} from './drawing.js';
import {caretLine} from './editor.js';
import {open, select} from './navigation.js';
import {tell} from './notices.js';
import {refresh} from './refreshing.js';
import {ask} from './server.js';
import {openBuffer, state, watch} from './state.js';
import {inTurn} from './turns.js';

/** @import {ChangeRow} from './messages' */

const linksOfWord = () => state.view.rules?.links[state.word - 1] ?? [];

function showDrawings() {
  const {rules, name} = state.view;
  if (!rules || state.tab !== 'rules') return;
  byId('rules-id').textContent = name.id;
  draw(byId('by-rules'), rules.after);
  draw(byId('tree'), rules.before);
  numberLeaves(byId('tree'));
}

function showSelections() {
  showSelection(byId('by-rules'));
  showSelection(byId('tree'));
}

function showOrigins() {
  const buttons = linksOfWord().map(({name, file, line}) => {
    const link = button(() => inTurn(() => openFile(file, line)), name);
    link.toggleAttribute('disabled', !line);
    return link;
  });
  let lead = state.server?.pack?.on_trees ? 'Made by' : 'Set by';
  if (!buttons.length) lead = 'No rule has touched this word';
  if (!state.word) lead = 'Click an arc to see its rule';
  byId('origins').replaceChildren(element('span', {className: 'faint'}, lead), ...buttons);
}

/** @param {number} word */
async function openRuleOf(word) {
  select(word);
  const link = linksOfWord().findLast(({line}) => line);
  if (link) await openFile(link.file, link.line);
}

function showFiles() {
  const options = (state.server?.pack?.files ?? []).map(name => {
    const title = state.buffers.get(name)?.theirs ? `${name} (not saved)` : name;
    return element('option', {value: name, selected: name === state.file}, title);
  });
  byId('file').replaceChildren(...options);
}

function showEditorButtons() {
  const pack = state.server?.pack;
  if (!pack) return;
  const {mistake, offer, offer_exists: offerExists, has_result: hasResult} = pack;
  const isEditable = openBuffer()?.saved.is_editable;
  byId('locked').textContent = isEditable ? '' : 'Read-only';
  byId('history').hidden = !isEditable || Boolean(openBuffer()?.theirs);
  byId('change-rule').hidden = isEditable || state.file.endsWith('/pack.yaml');
  byId('mistake').hidden = !mistake;
  const place = mistake?.file ? `${mistake.file}, line ${mistake.line}: ` : '';
  const meanwhile = hasResult ? 'the last good result stays' : 'until it is mended, no rule runs';
  byId('mistake').textContent = byId('mistake').title = mistake ? `${place}${mistake.problem} (${meanwhile})` : '';
  byId('extend').hidden = !offer || Boolean(mistake);
  byId('extend').textContent = offerExists ? `Go on with ${offer}` : `Make ${offer}, which extends this built-in pack`;
  byId('editor-hint').hidden = Boolean(offer || mistake);
  byId('editor-hint').textContent = isEditable
    ? 'Saved as you type. Tab takes a suggestion, and Ctrl+Space asks for some.'
    : '“Change this rule” copies the rule at the caret into your pack, where it replaces this one.';
  byId('before').textContent = pack.on_trees ? 'Phrase tree' : 'Before the rules';
}

async function changeRule() {
  if (!(await saveAll())) return tell('failure', 'One of your files is not saved; settle that first');
  const {name, line} = await ask('copy_rule', {name: state.file, line: state.shownLine || caretLine()});
  await refresh();
  await openFile(name, line);
}

export async function extend() {
  await ask('extend', {});
  await refresh();
  if (state.server?.pack) await openFile(state.server.pack.first);
}

/**
 * @param {ChangeRow} row
 * @param {boolean} isJudged
 */
function cells({rule, change, words, fixed, broken, examples}, isJudged) {
  const links = examples.map(({title, source, word}) => button(() => inTurn(() => open({source}, word)), title));
  return [rule, change, ...(isJudged ? [words, fixed, broken] : [words]).map(String), links];
}

function showChanges() {
  const changes = state.server?.changes;
  const holder = byId('difference');
  holder.classList.toggle('stale', !changes);
  if (!changes) {
    const text = state.server?.pack?.has_result ? 'Working it out…' : 'The rules have given no result yet.';
    return holder.replaceChildren(element('p', {}, text), ...holder.querySelectorAll('table'));
  }
  const {error, words, sentences, fixed, broken, without_gold: withoutGold, rows, more} = changes;
  if (error || !sentences)
    return holder.replaceChildren(element('p', {className: 'faint'}, error || 'No change so far.'));
  const isJudged = withoutGold !== null;
  const verdict = isJudged ? `; of those words, fixed ${fixed}, broken ${broken}` : '';
  const unjudged = withoutGold ? ` No gold for ${plural(withoutGold, 'sentence')} of the treebank.` : '';
  holder.replaceChildren(
    element('p', {}, `${plural(words, 'word')} changed in ${plural(sentences, 'sentence')}${verdict}.${unjudged}`),
    table(
      ['Rule', 'Change', 'Words', ...(isJudged ? ['Fixed', 'Broken'] : []), 'Examples'],
      rows.map(row => cells(row, isJudged)),
    ),
    more ? `And ${more} more kinds of change` : '',
  );
}

export function startRules() {
  const conflicts = () => [...state.buffers.values()].filter(buffer => buffer.theirs).length;
  watch(() => [state.view, state.tab], showDrawings);
  watch(() => [state.view, state.tab, state.word], showSelections);
  watch(() => [state.view, state.word], showOrigins);
  watch(() => [String(state.server?.pack?.files), state.file, conflicts()], showFiles);
  watch(() => [state.server, openBuffer(), conflicts()], showEditorButtons);
  watch(() => [JSON.stringify(state.server?.changes), state.server?.pack?.has_result], showChanges);
  for (const id of ['by-rules', 'tree']) new ResizeObserver(showSelections).observe(byId(id));
  byId('by-rules').addEventListener('click', ({target}) => {
    const {visit} = state;
    const word = wordOf(target, '[data-word]');
    if (word) inTurn(() => (visit === state.visit ? openRuleOf(word) : undefined));
  });
  byId('file').addEventListener('change', () => {
    const {value} = find('file', HTMLSelectElement);
    inTurn(() => openFile(value)).catch(showFiles);
  });
  onClick(byId('mistake'), () => {
    const mistake = state.server?.pack?.mistake;
    if (mistake?.file) inTurn(() => openFile(mistake.file, mistake.line));
  });
  onClick(byId('baseline'), () => inTurn(() => ask('compare_from_here', {}).then(refresh)));
  onClick(byId('change-rule'), () => inTurn(changeRule));
  onClick(byId('extend'), () => inTurn(extend));
}
