// What both views share: the server, the banner and the list of sentences. Users' text is only ever set as text.
const $ = id => document.getElementById(id);
const token = new URLSearchParams(location.search).get('token');
let state, view, listing = 0, nextRow = null, queue = Promise.resolve(), waiting = 0;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function table(headings, rows) {
  const row = (tag, cells) => element('tr', {}, ...cells.map(cell => element(tag, {}, ...[cell].flat())));
  return element('table', {}, row('th', headings), ...rows.map(cells => row('td', cells)));
}

async function ask(path, parameters = {}, body) {
  const options = body && {method: 'POST', body: JSON.stringify(body), headers: {'Content-Type': 'application/json'}};
  const response = await fetch(`${path}?${new URLSearchParams({...parameters, token})}`, options).catch(() => {
    throw new Error('The workbench is not running, so nothing more is saved. Start it again, and open its new address');
  });
  const result = await response.json().catch(() => ({}));
  if (response.ok) return result;
  throw Object.assign(new Error(result.problem ?? `The workbench answered ${response.status}`), {conflict: response.status === 409});
}

function tell(message, actions = {Close() {}}) {
  const button = ([name, act]) => element('button', {onclick() { $('banner').hidden = true; inTurn(act); }}, name);
  $('banner').replaceChildren(element('span', {}, message.replace(/[.?]?$/, end => end || '.')), ...Object.entries(actions).map(button));
  $('banner').hidden = false;
}

// One piece of work at a time, so that quick typing edits what the last edit left.
function inTurn(work) {
  waiting++;
  queue = queue.then(work).catch(error => tell(error.message)).finally(() => waiting--);
}

async function saving(work) {
  $('saved').textContent = 'Saving…';
  try {
    const result = await work();
    $('saved').textContent = 'Saved';
    return result;
  } catch (error) {
    $('saved').textContent = 'Not saved';
    throw error;
  }
}

// The server's drawing, with `data-word` on each word and arc. An arc's tip stands at its word's x.
function draw(holder, svg) {
  const scrolled = holder.dataset.sentence === String(view.number) && holder.scrollLeft;
  holder.innerHTML = svg;
  holder.dir = view.direction;
  holder.dataset.sentence = view.number;
  holder.firstChild.style.minWidth = `${0.75 * holder.firstChild.getAttribute('width')}px`;  // a little smaller, then scrolled
  holder.scrollTo(scrolled, holder.scrollHeight);
  const places = [...holder.querySelectorAll('.form')].map(text => text.getAttribute('x'));
  holder.querySelectorAll('.word').forEach((word, i) => word.dataset.word = i + 1);
  for (const tip of holder.querySelectorAll('.tip'))
    tip.parentNode.dataset.word = places.indexOf(tip.getAttribute('d').match(/\d+/)[0]) + 1;
}

function show(fresh) {
  const moved = fresh.number !== view?.number;
  view = fresh;
  for (const heading of document.querySelectorAll('.sentence-id')) heading.textContent = view.id;
  for (const row of $('list').children) {
    if (row.number === view.number) row.className = view.status ?? '';
    row.classList.toggle('current', row.number === view.number);
  }
  if (moved) $('list').querySelector('.current')?.scrollIntoView({block: 'nearest'});
  ($('rules').hidden ? showCorrections : showRules)(moved);
}

const open = async number => show(await ask('sentence', {number}));
const filter = () => ({pattern: $('pattern').value, show: $('show').value});

async function list(start = 0) {
  const mine = ++listing;
  if (!start) $('list').replaceChildren();
  for (let found = 0; start !== null && found < 60;) {
    const page = await ask('sentences', {start, ...filter()});
    if (mine !== listing) return;
    for (const {number, id, text, status} of page.rows) {
      const className = `${status ?? ''} ${number === view?.number ? 'current' : ''}`;
      const parts = [element('small', {}, id), element('bdi', {}, text)];
      $('list').append(element('button', {number, className, onclick: () => inTurn(() => open(number))}, ...parts));
    }
    found += page.rows.length;
    nextRow = start = page.next;
  }
  $('more').hidden = nextRow === null;
  if (!$('list').children.length) $('list').append(element('p', {className: 'faint', style: 'margin: 12px'}, 'No sentence fits.'));
}

async function step(by) {
  const beyond = () => [...$('list').children].map(row => row.number).filter(number => by * (number - view.number) > 0);
  while (by > 0 && !beyond().length && nextRow !== null) await list(nextRow);
  if (beyond().length) await open(beyond().at(by > 0 ? 0 : -1));
}

// Takes in what other tabs and editors have saved.
async function refresh() {
  const old = state;
  state = await ask('state');
  const changed = key => JSON.stringify(old?.[key]) !== JSON.stringify(state[key]);
  $('progress').textContent = `${state.done.toLocaleString()} of ${state.count.toLocaleString()} done`;
  if (changed('choices'))
    for (const [name, values] of Object.entries(state.choices))
      $(`${name}-choices`).replaceChildren(...values.map(value => element('option', {value})));
  if (changed('orphans') && state.orphans.length)
    tell(`The corrections of ${state.orphans.slice(0, 8).join(', ')}${state.orphans.length > 8 ? ' and others' : ''} no longer fit, since those sentences have changed or are gone. They stay in ${state.corrections}`);
  if (changed('agreement')) showAgreement();
  if (changed('difference')) showDifference();
  if (changed('pack')) await showPack();
  if (old && changed('count')) await list();
  // A sentence is not replaced under someone who is typing in it: their edit meets a conflict instead.
  if (old && changed('stamp') && !$('fields').contains(document.activeElement)) {
    const fresh = await ask('sentence', {number: Math.min(view.number, state.count - 1)});
    if (JSON.stringify(fresh) !== JSON.stringify(view)) show(fresh);
  }
}

function showTab(name) {
  for (const tab of ['rules', 'correct']) {
    $(tab).hidden = tab !== name;
    $(`tab-${tab}`).ariaPressed = tab === name;
  }
}

async function writeOutput(replace = false) {
  try {
    const {unfinished} = await ask('output', {replace}, {});
    tell(`Wrote ${state.output}${unfinished ? `. Sentences that are not whole trees yet: ${unfinished}` : ''}`);
  } catch (error) {
    if (!error.conflict) throw error;
    tell(error.message, {'Replace it': () => writeOutput(true), Cancel() {}});
  }
}

function start() {
  const relist = () => list().catch(error => tell(error.message));
  $('pattern').onchange = $('show').onchange = event => { event.target.blur(); relist(); };
  $('more').onclick = () => inTurn(() => list(nextRow));
  $('goto').onchange = ({target}) => { target.blur(); inTurn(async () => open(await ask('find', {id: target.value.trim()}))); };
  $('write').onclick = () => inTurn(writeOutput);
  $('sample').onclick = () => inTurn(async () => {
    const text = await ask('sample', {size: $('size').value, seed: $('seed').value});
    element('a', {href: URL.createObjectURL(new Blob([text])), download: `sample-${$('seed').value}.conllu`}).click();
  });
  for (const tab of ['rules', 'correct']) $(`tab-${tab}`).onclick = () => inTurn(() => { showTab(tab); return open(view.number); });
  onbeforeunload = event => { if (isUnsaved() || $('saved').textContent === 'Saving…') event.preventDefault(); };
  inTurn(async () => {
    await refresh();
    $('files').textContent = state.files.join(', ');
    $('write').textContent = `Write ${state.output.split(/[\\/]/).at(-1)}`;
    $('size').value = Math.min(100, state.count);
    $('tab-rules').hidden = !state.pack;
    if (state.pack && !state.has_trees) {
      $('before').hidden = false;
      $('results').prepend($('source'));
    }
    showTab(state.pack ? 'rules' : 'correct');
    if (state.agreement) {
      $('tab-correct').textContent = 'Adjudicate';
      $('show').lastElementChild.hidden = false;
      $('show').value = 'disputed';
    }
    await list();
    await open($('list').firstElementChild.number ?? 0);
    setInterval(() => waiting || inTurn(refresh), 500);
  });
}
