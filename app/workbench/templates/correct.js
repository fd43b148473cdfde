// Correcting a sentence, and adjudicating, which is correcting with the annotators' arcs on offer.
const FIELDS = ['head', 'deprel', 'upos', 'xpos'];
const history = {undo: [], redo: []};
let selected = 1, armed = false, dragged = null;

function shape(tag, attributes) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// A reply that comes late must not wipe what is being typed.
function fill(name, value) {
  const field = $(name), focused = field === document.activeElement;
  if (focused && field.typedIn) return;
  field.value = value;
  if (focused) field.select();
}

const undecided = () => (view.disputed ?? []).filter(word => view.words[word - 1].head === null);

function showCorrections(moved) {
  draw($('drawing'), view.drawing);
  const groups = [...$('drawing').querySelectorAll('.word')], boxes = groups.map(group => group.getBBox());
  groups.forEach((group, i) => {
    const {x, width} = boxes[i], number = shape('text', {class: 'number', x: x + width / 2, y: 53});
    number.textContent = i + 1;
    group.prepend(shape('rect', {x: x - 5, y: 1, width: width + 10, height: 45, rx: 5}));
    group.append(number);
    group.classList.toggle('unsure', view.words[i].unsure);
    group.classList.toggle('undecided', undecided().includes(i + 1));
  });
  $('annotators').replaceChildren(...(view.annotators ?? (view.tree ? [{name: 'Phrase tree', drawing: view.tree}] : [])).map(({name, drawing}) => {
    const holder = element('div', {className: 'drawing'});
    draw(holder, drawing);
    return element('section', {}, element('h2', {}, name), holder);
  }));
  $('problem').textContent = view.unfit ? 'Its corrections are for other words, and are not applied' : view.disputed && undecided().length ? '' : view.problem;
  fill('note', view.note);
  for (const status of ['done', 'doubtful']) $(status).ariaPressed = view.status === status;
  for (const name of ['undo', 'redo']) $(name).disabled = !history[name].length;
  select(moved ? undecided()[0] ?? 1 : Math.min(selected, view.words.length));
}

function select(number, arm = false) {
  [selected, armed] = [number, arm];
  const word = view.words[number - 1];
  for (const node of $('correct').querySelectorAll('[data-word]')) node.classList.toggle('selected', +node.dataset.word === number);
  $('drawing').querySelector('.word.selected').scrollIntoView({block: 'nearest', inline: 'nearest'});
  $('form').textContent = word.form;
  for (const name of FIELDS) fill(name, word[name] === '_' ? '' : word[name] ?? '');
  $('hint').textContent = armed ? 'Now click its head. Esc cancels.' : 'Click a word and then its head, or drag it onto its head.';
  $('options').hidden = !view.annotators;
  const option = ({name, arcs}, i) => {
    const [head, deprel] = arcs[number - 1], ariaPressed = head === word.head && deprel === word.deprel;
    const target = head ? [` of ${head} `, element('bdi', {}, view.words[head - 1].form)] : [];
    return element('button', {ariaPressed, onclick: () => inTurn(() => decide(i))}, element('kbd', {}, i + 1), ` ${name}: ${deprel}`, ...target);
  };
  const skip = element('button', {onclick: () => inTurn(nextDispute)}, element('kbd', {}, 'Space'), ' Next disputed arc');
  $('options').replaceChildren(...(view.disputed?.includes(number) ? view.annotators.map(option) : []), skip);
}

async function send(number, change) {
  try {
    return await saving(() => ask('sentence', {number}, change));
  } catch (error) {
    await open(number);
    throw error;
  }
}

async function edit(change) {
  const before = view, after = await send(view.number, {seen: view.seen, word: selected, ...change});
  if (after.entry !== before.entry) [history.undo, history.redo] = [[...history.undo, {before, after}], []];
  show(after);
}

async function travel(from, to) {
  if (!history[from].length) return;
  const {before, after} = history[from].pop(), now = await ask('sentence', {number: after.number});
  // A rule edit in between is no conflict; another tab's correction is.
  const fresh = await send(after.number, {seen: now.entry === after.entry ? now.seen : after.seen, restore: before.entry});
  history[to].push({before: after, after: fresh});
  show(fresh);
}

async function decide(annotator) {
  if (!view.disputed?.includes(selected) || !view.annotators[annotator]) return;
  const [head, deprel] = view.annotators[annotator].arcs[selected - 1];
  await edit({head, deprel, exactly: true});
  await nextDispute();
}

async function nextDispute() {
  const later = undecided().find(word => word > selected);
  if (later) return select(later);
  for (const from of [view.number + 1, 0])
    for (let start = from; start !== null;) {
      const page = await ask('sentences', {start, show: 'disputed'});
      if (page.rows.length) return open(page.rows[0].number).then(() => select(undecided()[0]));
      start = page.next;
    }
  tell(`No disputed arc is left. Write ${state.output} with the button above`);
}

function showAgreement() {
  const {pairs, disputed, decided, upheld} = state.agreement;
  const rows = pairs.map(row => [`${row.first} and ${row.second}`, row.aspect, `${row.agreement.toFixed(1)}%`, row.kappa.toFixed(3), row.band]);
  const tally = Object.entries(upheld).map(([name, count]) => `, ${count} as ${name} had it`).join('');
  const title = element('h2', {}, `${decided} of ${disputed} disputed arcs decided${tally}`);
  $('agreement').replaceChildren(title, table(['Annotators', 'On', 'Agreement', 'Kappa', ''], rows));
  $('agreement').hidden = false;
}

// The start of exactly one known label stands for that label.
function completed(name, typed) {
  const fitting = state.choices[name].filter(choice => choice.toLowerCase().startsWith(typed.toLowerCase()));
  const plain = fitting.filter(choice => !choice.includes(':'));
  return typed && !fitting.includes(typed) ? [fitting, plain].find(own => own.length === 1)?.[0] ?? typed : typed;
}

const wordAt = event => +document.elementFromPoint(event.clientX, event.clientY)?.closest('#drawing .word')?.dataset.word;
const mark = status => edit({status: view.status === status ? '' : status});

$('drawing').onpointerdown = event => {
  const arc = event.target.closest('.arc'), word = wordAt(event);
  if (word) dragged = {word, line: shape('path', {class: 'dragged'})};
  else if (arc) inTurn(() => select(+arc.dataset.word));
};
onpointermove = event => {
  if (!dragged) return;
  const svg = $('drawing').querySelector('svg'), frame = svg.getBoundingClientRect(), box = svg.viewBox.baseVal;
  const scale = box.width / frame.width, from = svg.querySelectorAll('.form')[dragged.word - 1].getAttribute('x');
  dragged.line.setAttribute('d', `M${from} 2L${(event.clientX - frame.x) * scale} ${box.y + (event.clientY - frame.y) * scale}`);
  svg.append(dragged.line);
};
onpointerup = event => {
  if (!dragged) return;
  const {word, line} = dragged, target = wordAt(event);
  line.remove();
  dragged = null;
  if (target) inTurn(() => {
    if (target !== word) select(word);
    return target !== word || (armed && word !== selected) ? edit({head: target}) : select(word, !armed);
  });
};

for (const name of [...FIELDS, 'note']) {
  $(name).oninput = () => $(name).typedIn = true;
  $(name).onblur = () => {
    const {typedIn, value} = $(name);
    $(name).typedIn = false;
    if (typedIn) inTurn(() => {
      if (name === 'head' && !/^\d{1,6}$/.test(value.trim())) throw new Error('A head is the number of a word, or 0 for the root');
      return edit({[name]: name === 'head' ? +value : name === 'note' ? value : completed(name, value.trim())});
    });
  };
}
$('undo').onclick = () => inTurn(() => travel('undo', 'redo'));
$('redo').onclick = () => inTurn(() => travel('redo', 'undo'));
$('done').onclick = () => inTurn(() => mark('done'));
$('doubtful').onclick = () => inTurn(() => mark('doubtful'));

onkeydown = event => {
  if ($('correct').hidden || event.altKey) return;
  const field = event.target.closest('input, select');
  if (field) {
    if (event.key === 'Escape') field.typedIn = false;
    if (event.key === 'Escape' || event.key === 'Enter') field.blur();
    if (event.key === 'Escape') show(view);
    return;
  }
  // By the key's place where it types no Latin letter, so that an Urdu keyboard works too.
  const key = /^[ -~]+$/.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^(Key|Digit)/, '').toLowerCase();
  const sideways = by => () => select(Math.max(1, Math.min(view.words.length, selected + (view.direction === 'rtl' ? -by : by))));
  const undo = () => travel('undo', 'redo'), redo = () => travel('redo', 'undo');
  const control = event.ctrlKey || event.metaKey;
  const input = !control && {h: 'head', r: 'deprel', u: 'upos', x: 'xpos', n: 'note', '/': 'pattern'}[key];
  const action = control ? {z: event.shiftKey ? redo : undo, y: redo}[key] : /^[1-9]$/.test(key) ? () => decide(key - 1) : {
    arrowleft: sideways(-1), arrowright: sideways(1), arrowup: () => step(-1), arrowdown: () => step(1),
    d: () => mark('done'), q: () => mark('doubtful'), escape: () => select(selected), ' ': view.disputed && nextDispute,
  }[key];
  if (input || action) event.preventDefault();
  if (action) inTurn(action);
  if (input) { $(input).focus(); $(input).select(); }
};
