// Editing the pack. Each pause in typing saves the file; the server keeps the last good result.
const LINE_HEIGHT = 20;
let file = null, shownLine = 0, arcWord = 0, timer, conflicted = false;

const isUnsaved = () => Boolean(file) && $('text').value !== file.text;

function showRules(moved) {
  draw($('by-rules'), view.by_rules);
  draw($('tree'), view.before_rules);
  selectArc(moved ? 0 : arcWord);
}

// Marks a word's arc, and gives a button for each rule behind it.
function selectArc(word) {
  arcWord = word;
  for (const arc of $('by-rules').querySelectorAll('.arc')) arc.classList.toggle('selected', +arc.dataset.word === word);
  const buttons = (view.rules[word - 1] ?? []).map(({name, file, line}) =>
    element('button', {disabled: !line, onclick: () => inTurn(() => openFile(file, line))}, name));
  let lead = state.has_trees ? 'Made by' : 'Set by';
  if (!buttons.length && !state.has_trees) lead = 'No rule has touched this word';
  if (!word) lead = 'Click an arc to see its rule';
  $('origins').replaceChildren(element('span', {className: 'faint'}, lead), ...buttons);
  return buttons;
}

function numberLines() {
  const count = $('text').value.split('\n').length, {error} = state.pack, lines = $('lines');
  while (lines.childElementCount < count) lines.append(element('div', {}, lines.childElementCount + 1));
  while (lines.childElementCount > count) lines.lastChild.remove();
  for (const line of lines.querySelectorAll('.wrong, .shown')) line.className = '';
  lines.children[shownLine - 1]?.classList.add('shown');
  if (error?.file === file.name) lines.children[Math.min(error.line, count) - 1]?.classList.add('wrong');
  lines.scrollTop = $('text').scrollTop;
}

function takeFile(fresh) {
  const same = fresh.name === file?.name;
  if (!same || fresh.seen !== file.seen || conflicted) {
    $('text').value = fresh.text;
    file = fresh;
    if (!same) $('text').scrollTop = 0;
  }
  conflicted = false;
  $('file').value = file.name;
  $('text').readOnly = !file.editable;
  $('locked').textContent = file.editable ? 'Saved as you type' : 'Read-only';
  numberLines();
}

async function saveFile(seen = file.seen) {
  if (!isUnsaved()) return;
  const {name} = file, text = $('text').value;
  try {
    file = {...await saving(() => ask('file', {name}, {text, seen})), text};
    conflicted = false;
    if (isUnsaved()) $('saved').textContent = 'Saving…';
    await refresh();
  } catch (error) {
    if (!error.conflict) throw error;
    conflicted = true;
    tell(error.message, {
      'Keep my text': async () => saveFile((await ask('file', {name})).seen),
      'Take the other': async () => { takeFile(await ask('file', {name})); $('saved').textContent = ''; },
    });
  }
}

async function openFile(name, line = 0) {
  await saveFile();
  if (isUnsaved()) return void ($('file').value = file.name);
  shownLine = line;
  takeFile(await ask('file', {name}));
  if (!line) return;
  const lines = $('text').value.split('\n'), start = lines.slice(0, line - 1).join('\n').length + (line > 1);
  $('text').focus();
  $('text').setSelectionRange(start, start);
  $('text').scrollTo(0, (line - 6) * LINE_HEIGHT);
}

async function showPack() {
  const {files, first, error, offer} = state.pack;
  $('file').replaceChildren(...files.map(name => element('option', {selected: name === file?.name}, name)));
  $('extend').hidden = !offer;
  $('extend').textContent = `A built-in pack is never changed. Make ${offer}, which extends it`;
  $('mistake').hidden = !error;
  if (error) $('mistake').textContent = `${error.file}, line ${error.line}: ${error.problem} (the last good result stays)`;
  const fresh = await ask('file', {name: files.includes(file?.name) ? file.name : first});
  if (isUnsaved()) numberLines(); else takeFile(fresh);
}

function showDifference() {
  const result = state.difference;
  $('difference').style.opacity = result ? 1 : 0.45;
  if (!result) return $('difference').replaceChildren(element('p', {}, 'Working it out…'), ...$('difference').querySelectorAll('table'));
  if (result.error || !result.totals.changed_sentences)
    return $('difference').replaceChildren(element('p', {className: 'faint'}, result.error ?? 'No change so far.'));
  const {totals, changes, more} = result, judged = 'fixed' in totals ? ['fixed', 'broken'] : [];
  const link = example => element('button', {onclick: () => inTurn(async () => open(await ask('find', {id: example.replace(/ word \d+$/, '')})))}, example);
  const rows = changes.map(row => [row.rule, row.change, ...['words', ...judged].map(key => String(row[key])), row.examples.map(link)]);
  const summary = `Words changed ${totals.changed_words}, sentences ${totals.changed_sentences}${judged.map(key => `, ${key} ${totals[key]}`).join('')}`;
  $('difference').replaceChildren(element('p', {}, summary), table(['Rule', 'Change', 'Words', ...judged.map(key => key[0].toUpperCase() + key.slice(1)), 'Examples'], rows), more ? `And ${more} more kinds of change` : '');
}

$('by-rules').onclick = ({target}) => {
  const word = +target.closest('.arc')?.dataset.word;
  if (word) selectArc(word).findLast(button => !button.disabled)?.click();
};
$('text').oninput = () => {
  shownLine = 0;
  numberLines();
  clearTimeout(timer);
  if (conflicted) return;
  $('saved').textContent = isUnsaved() ? 'Saving…' : 'Saved';
  timer = setTimeout(() => inTurn(() => saveFile()), 150);
};
$('text').onscroll = () => $('lines').scrollTop = $('text').scrollTop;
$('file').onchange = ({target: {value}}) => inTurn(() => openFile(value));
$('mistake').onclick = () => inTurn(() => openFile(state.pack.error.file, state.pack.error.line));
$('baseline').onclick = () => inTurn(async () => { await ask('baseline', {}, {}); await refresh(); });
$('extend').onclick = () => inTurn(async () => { await ask('extend', {}, {}); file = null; await refresh(); });
