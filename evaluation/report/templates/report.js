// The report's script: from a number in a table to the sentences behind it. It stands in the page as it is here.

// ---- The data, as script_data.py packs it

/**
 * @typedef {object} Index
 * @property {string[]} systems
 * @property {string} level The rows of the breakdowns: words or brackets.
 * @property {Record<string, Frame[]>} frames For each level, each system's frame.
 * @property {number} blockSize The number of sentences in a block.
 * @property {number[]} blocks The blob of each block.
 * @property {Record<string, string>} templates The SVG of each kind of shape.
 *
 * @typedef {Record<string, Column>} Frame
 *
 * @typedef {object} Column
 * @property {number} blob
 * @property {1 | 2 | 4} size The bytes of each number.
 * @property {string[] | null} names What the numbers stand for, if they are categories.
 *
 * @typedef {object} Sentence
 * @property {string} name
 * @property {number} line
 * @property {Drawing | null} gold Without marks. It is there if some system has no comparison.
 * @property {(Comparison | null)[]} comparisons For each system; null if it has the gold tree.
 *
 * @typedef {object} Comparison
 * @property {Drawing} gold Marked where this system differs.
 * @property {Drawing[]} drawings None if the parse failed, and several if the system cut the sentence.
 * @property {number[][] | null} partners The gold id of each word of each drawing, unless that is its own id.
 * @property {Difference[]} differences
 *
 * @typedef {[word: number, metric: string, gold: string[], system: string[]]} Difference
 * @typedef {[width: number, top: number, height: number, direction: string, shapes: Shapes]} Drawing
 * @typedef {Record<string, (string | number)[][]>} Shapes For each kind, a column for each value of its template.
 */

// ---- What the dialog shows

/**
 * @typedef {[column: string, ...values: (string | number)[]]} Test A row must have one of the values.
 * @typedef {'gold' | 'system'} Side
 *
 * @typedef {object} RowSet Some rows of one frame.
 * @property {string} level
 * @property {Test[]} tests
 * @property {Side} [side] Whose arcs or brackets they are, behind a precision, a recall or an F1.
 *
 * @typedef {object} Query What a cell stands for.
 * @property {number} system
 * @property {string} measure
 * @property {string} title
 * @property {RowSet[]} rowSets
 *
 * @typedef {object} View
 * @property {Query} query
 * @property {boolean} onlyWrong
 * @property {string} side A side, or "both".
 * @property {number} page
 *
 * @typedef {object} Hit A sentence, with the ids of the words to mark.
 * @property {number} sentence
 * @property {Set<number>} words In the gold sentence.
 * @property {Set<number>} extraWords In the system's sentence, for words that gold lacks.
 *
 * @typedef {object} Found
 * @property {Hit[]} hits
 * @property {Map<RowSet, number>} counts The rows of each set.
 */

const SENTENCES_PER_PAGE = 8;
const SENTENCES = 'sentences';
const EXTRA_WORDS = 'extra words';
const NO_PARTNER = 0;

/** @type {Index} */
const index = JSON.parse(required('#data', HTMLElement).textContent);

/** All that changes. */
const state = {
  /** @type {View | null} The one that was last asked for. */
  view: null,
  /** @type {Map<number, Promise<ArrayBuffer>>} The blobs that have been unpacked. */
  blobs: new Map(),
};

// ---- Elements

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
function required(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The report has no ${selector}`);
  return found;
}

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svgElement(tag, attributes) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {Element | null} holder
 * @param {string} name
 * @returns {string[]}
 */
function listIn(holder, name) {
  return JSON.parse(holder?.getAttribute(name) ?? '[]');
}

// ---- Packed data, opened on first use

/** @param {number} blob */
function unpack(blob) {
  let content = state.blobs.get(blob);
  if (!content) {
    const packed = atob(required(`#blob-${blob}`, HTMLElement).textContent);
    const bytes = Uint8Array.from(packed, letter => letter.charCodeAt(0));
    content = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).arrayBuffer();
    state.blobs.set(blob, content);
  }
  return content;
}

const INTEGER_ARRAYS = {1: Int8Array, 2: Int16Array, 4: Int32Array};

/** @param {Column} column */
async function readColumn(column) {
  return new INTEGER_ARRAYS[column.size](await unpack(column.blob));
}

/**
 * @param {number} number
 * @returns {Promise<Sentence>}
 */
async function readSentence(number) {
  const block = await unpack(index.blocks[Math.floor(number / index.blockSize)]);
  return JSON.parse(new TextDecoder().decode(block))[number % index.blockSize];
}

// ---- From a cell to its query

/** A count opens all its rows; a score opens its mistakes. A heat map's cells have no measure. */
const COUNTS = [
  'words',
  'sentences',
  'gold',
  'predicted',
  'correct',
  'fixed',
  'broke',
  'net',
  'share_of_sentences',
  '',
];
const OF_DISCONTINUOUS = ['discontinuous_precision', 'discontinuous_recall', 'discontinuous_f1'];
const TWO_SIDED = ['precision', 'recall', 'f1', ...OF_DISCONTINUOUS];
/** Over a whole file, these also count the words that only the system has. */
const WORD_SCORES = ['las', 'uas', 'la', 'pos'];

/** @type {Record<string, string>} The column that says whether a row is right for a measure, unless it is `right`. */
const JUDGED_BY = {
  uas: 'head_right',
  la: 'label_right',
  pos: 'tag_right',
  tagging: 'tag_right',
  function_accuracy: 'function_right',
  unlabelled_precision: 'unlabelled_f1_right',
  unlabelled_recall: 'unlabelled_f1_right',
};

/** @type {Record<string, string[]>} */
const CHANGES = {fixed: ['fixed'], broke: ['broke'], net: ['fixed', 'broke']};

/**
 * @param {Element} cell
 * @returns {Query}
 */
function queryOf(cell) {
  const system = Number(cell.closest('[data-system]')?.getAttribute('data-system'));
  const measure = cell.getAttribute('data-column') ?? '';
  const article = cell.closest('article');
  const title = [index.systems[system]];
  let rowSets;
  if (article) {
    const [level, tests] = groupOf(cell, article);
    title.push(...tests.map(([name, value]) => `${name.replaceAll('-', ' ')}: ${value}`));
    if (measure in CHANGES) title.push(CHANGES[measure].join(' or '));
    rowSets = groupRowSets(measure, level, tests);
  } else {
    title.push(cell.getAttribute('data-title') ?? measure);
    rowSets = scoreRowSets(measure);
  }
  return {system, measure, title: title.join(' · '), rowSets};
}

/**
 * The level and the tests of the rows that a cell of a table, or a bar of its plot, is about.
 * @param {Element} cell
 * @param {Element} article
 * @returns {[string, Test[]]}
 */
function groupOf(cell, article) {
  if (cell instanceof HTMLTableCellElement && article.hasAttribute('data-confusion')) {
    const [level, goldColumn, systemColumn] = listIn(article, 'data-confusion');
    const [gold] = listIn(cell.parentElement, 'data-key');
    const guess = listIn(article, 'data-names')[cell.cellIndex - 1];
    return [
      level,
      [
        [goldColumn, gold],
        [systemColumn, guess],
      ],
    ];
  }
  const row = cell.closest('[data-row]')?.getAttribute('data-row');
  const key = listIn(article.querySelector(`tr[data-row="${row}"]`), 'data-key');
  return [index.level, listIn(article, 'data-dimensions').map((name, i) => [name, key[i]])];
}

/**
 * @param {string} measure
 * @returns {RowSet[]}
 */
function scoreRowSets(measure) {
  if (WORD_SCORES.includes(measure)) return ['words', EXTRA_WORDS].map(level => ({level, tests: []}));
  if (measure === 'tagging') return [{level: 'words', tests: []}];
  if (OF_DISCONTINUOUS.includes(measure)) return groupRowSets(measure, index.level, [['continuity', 'discontinuous']]);
  if (TWO_SIDED.includes(measure) || measure === 'function_accuracy') return groupRowSets(measure, index.level, []);
  return [{level: SENTENCES, tests: []}];
}

/**
 * @param {string} measure
 * @param {string} level
 * @param {Test[]} tests
 * @returns {RowSet[]}
 */
function groupRowSets(measure, level, tests) {
  if (TWO_SIDED.includes(measure)) return [...onSide('gold', level, tests), ...onSide('system', level, tests)];
  if (measure === 'gold') return onSide('gold', level, tests);
  if (measure === 'predicted') return onSide('system', level, tests);
  if (measure === 'correct') return [{level, tests: [...tests, ['right', 1]]}];
  if (measure === 'function_accuracy') return [{level, tests: [...tests, ['has_function', 1]]}];
  if (measure in CHANGES) return [{level, tests: [...tests, ['change', ...CHANGES[measure]]]}];
  return [{level, tests}];
}

/**
 * The brackets of a group that one side has, or the words to which it gives a relation.
 * @param {Side} side
 * @param {string} level
 * @param {Test[]} tests
 * @returns {RowSet[]}
 */
function onSide(side, level, tests) {
  if (level === 'brackets') return [{side, level, tests: [...tests, [`in_${side}`, 1]]}];
  if (side === 'gold') return [{side, level, tests}];
  /** @type {Test[]} */
  const given = tests.map(([name, ...values]) => [`system-${name}`, ...values]);
  return [level, EXTRA_WORDS].map(level => ({side, level, tests: given}));
}

// ---- From a query to its sentences

/**
 * @param {Frame} frame
 * @param {string} measure
 * @returns {Test}
 */
function isWrong(frame, measure) {
  const columns = [JUDGED_BY[measure], `${measure}_right`, 'right'];
  return [columns.find(name => name in frame) ?? 'tag_right', 0];
}

/**
 * The numbers of the rows that pass all the tests.
 * @param {Frame} frame
 * @param {Test[]} tests
 */
async function passing(frame, tests) {
  let rows = [...(await readColumn(frame.sentence)).keys()];
  for (const [name, ...values] of tests) {
    const {names} = frame[name];
    const codes = await readColumn(frame[name]);
    rows = rows.filter(row => values.includes(names ? names[codes[row]] : codes[row]));
  }
  return rows;
}

/**
 * The ids of the words after `start`, up to `end`, that are in none of the gaps.
 * @param {number} start
 * @param {number} end
 * @param {string} gaps As in "2-4 6-7".
 */
function wordsBetween(start, end, gaps) {
  const ranges = gaps ? gaps.split(' ').map(gap => gap.split('-').map(Number)) : [];
  const words = Array.from({length: end - start}, (_, i) => start + i + 1);
  return words.filter(word => !ranges.some(([from, to]) => from < word && word <= to));
}

/**
 * For each row, its gaps. Only brackets have any.
 * @param {Frame} frame
 */
async function gapsOf({gaps}) {
  return gaps ? Array.from(await readColumn(gaps), code => gaps.names?.[code] ?? '') : [];
}

/**
 * @param {View} view
 * @returns {Promise<Found>}
 */
async function find({query, onlyWrong, side}) {
  /** @type {Map<number, Hit>} */
  const hits = new Map();
  /** @type {Found['counts']} */
  const counts = new Map();
  for (const rowSet of query.rowSets) {
    if (side !== 'both' && rowSet.side !== side) continue;
    const frame = index.frames[rowSet.level][query.system];
    const tests = onlyWrong ? [isWrong(frame, query.measure), ...rowSet.tests] : rowSet.tests;
    const rows = await passing(frame, tests);
    const [sentences, starts, ends] = await Promise.all([frame.sentence, frame.start, frame.end].map(readColumn));
    const gaps = await gapsOf(frame);
    for (const row of rows) {
      const sentence = sentences[row];
      const hit = hits.get(sentence) ?? {sentence, words: new Set(), extraWords: new Set()};
      const words = rowSet.level === EXTRA_WORDS ? hit.extraWords : hit.words;
      for (const word of wordsBetween(starts[row], ends[row], gaps[row] ?? '')) words.add(word);
      hits.set(sentence, hit);
    }
    counts.set(rowSet, rows.length);
  }
  return {hits: [...hits.values()].sort((a, b) => a.sentence - b.sentence), counts};
}

/**
 * @param {number} number
 * @param {string} plural
 */
function counted(number, plural) {
  return `${number.toLocaleString('en')} ${number === 1 ? plural.slice(0, -1) : plural}`;
}

const WRONG_ON_SIDE = {gold: 'missed', system: 'wrongly given'};
const ALL_ON_SIDE = {gold: 'in gold', system: 'given'};

/**
 * As in "2 words missed and 1 word wrongly given, marked in yellow, in 3 sentences."
 * @param {View} view
 * @param {Found} found
 */
function summary(view, {hits, counts}) {
  const sides = view.onlyWrong ? WRONG_ON_SIDE : ALL_ON_SIDE;
  const {level} = view.query.rowSets[0];
  const sentences = counted(hits.length, SENTENCES);
  if (level === SENTENCES) return `${sentences}.`;
  /** @type {Map<Side | undefined, number>} */
  const totals = new Map();
  for (const [{side}, rows] of counts) totals.set(side, (totals.get(side) ?? 0) + rows);
  const parts = [...totals].map(([side, rows]) => counted(rows, level) + (side ? ` ${sides[side]}` : ''));
  return `${parts.join(' and ')}, marked in yellow, in ${sentences}.`;
}

// ---- Drawings

/** @type {Record<string, string[]>} For a score, the differences to write under the words. */
const WRITTEN_OUT = {
  upos: ['upos'],
  xpos: ['xpos'],
  feats: ['feats'],
  lemmas: ['lemmas'],
  all_tags: ['upos', 'xpos', 'feats'],
  mlas: ['upos', 'feats'],
  blex: ['lemmas'],
  elas: ['elas'],
  eulas: ['eulas'],
};
/** @type {Record<string, string>} */
const VALUE_PREFIXES = {upos: 'UPOS ', xpos: 'XPOS ', feats: '', lemmas: 'lemma '};
const LINE_HEIGHT = 15;
const VALUE_GAP = 8;
const LABEL_REACH = 80; // from a marked word to the label of its arc, at most

/**
 * @param {string} kind
 * @param {(string | number)[]} values
 */
function filled(kind, values) {
  return index.templates[kind].replace(/\{(\d)\}/g, (_, place) => String(values[place]));
}

/** @param {Drawing} drawing */
function draw([width, top, height, direction, shapes]) {
  let markup = filled('svg', [width, top, height, direction]);
  for (const [kind, columns] of Object.entries(shapes)) {
    for (const row of columns[0].keys()) {
      const values = columns.map(column => column[row]);
      markup += filled(kind, values);
    }
  }
  const holder = element('div');
  holder.innerHTML = `${markup}</svg>`; // the shapes' text is already escaped
  return required('svg', SVGSVGElement, holder);
}

/** @param {Element} svg */
function wordsIn(svg) {
  return [...svg.querySelectorAll('.word:not(.silent)')].filter(word => word instanceof SVGGElement);
}

/**
 * A drawing in which each word names its gold partner, and those of the hit are marked.
 * @param {Drawing} drawing
 * @param {Hit} hit
 * @param {number[]} [partners]
 */
function drawMarked(drawing, hit, partners) {
  const svg = draw(drawing);
  for (const word of wordsIn(svg)) {
    const id = Number(word.dataset.word);
    const partner = partners ? partners[id - 1] : id;
    word.dataset.gold = String(partner);
    word.classList.toggle('chosen', partner === NO_PARTNER ? hit.extraWords.has(id) : hit.words.has(partner));
  }
  for (const word of svg.querySelectorAll('.chosen')) bringLabelNear(word, svg);
  return svg;
}

/**
 * The middle of a long arc, where its label stands, may be out of view.
 * @param {Element} word
 * @param {SVGSVGElement} svg
 */
function bringLabelNear(word, svg) {
  const label = svg.querySelector(`.arc[data-word="${word.getAttribute('data-word')}"] text`);
  if (!label) return;
  const wordX = Number(required('.form', SVGElement, word).getAttribute('x'));
  const labelX = Number(label.getAttribute('x'));
  label.setAttribute('x', String(Math.max(wordX - LABEL_REACH, Math.min(labelX, wordX + LABEL_REACH))));
}

/**
 * @param {Comparison | null} comparison
 * @param {string} measure
 */
function differencesFor(comparison, measure) {
  const metrics = WRITTEN_OUT[measure] ?? [];
  return comparison?.differences.filter(([, metric]) => metrics.includes(metric)) ?? [];
}

/**
 * One side's values, as lines of text. A feature that only the other side has is named as lacking.
 * @param {Difference} difference
 * @param {Side} side
 */
function linesOf([, metric, gold, system], side) {
  const [values, others] = side === 'gold' ? [gold, system] : [system, gold];
  const lines = values.map(value => VALUE_PREFIXES[metric] + value);
  if (metric !== 'feats') return lines;
  const nameOf = (/** @type {string} */ feature) => feature.split('=')[0];
  const lacking = others.map(nameOf).filter(name => !values.map(nameOf).includes(name));
  return [...lines, ...lacking.map(name => `no ${name}`)];
}

/**
 * The box, moved down until it is clear of the others.
 * @param {DOMRect} box
 * @param {DOMRect[]} others
 */
function clearOf(box, others) {
  const inLine = others.filter(other => other.left < box.right + VALUE_GAP && box.left < other.right + VALUE_GAP);
  let top = box.top;
  for (const other of inLine.sort((a, b) => a.top - b.top)) {
    if (other.top < top + box.height + VALUE_GAP) top = Math.max(top, other.bottom + VALUE_GAP);
  }
  return new DOMRect(box.x, top, box.width, box.height);
}

/**
 * Write the values that differ under their words. The drawing must be on the page, since text is measured.
 * @param {SVGSVGElement} svg
 * @param {Difference[]} differences
 * @param {Side} side
 */
function writeValues(svg, differences, side) {
  const frame = svg.viewBox.baseVal;
  const floor = frame.y + frame.height - VALUE_GAP;
  /** @type {DOMRect[]} */
  const placed = [];
  for (const word of wordsIn(svg)) {
    const ofWord = differences.filter(([id]) => id === Number(word.dataset.gold));
    const lines = ofWord.flatMap(difference => linesOf(difference, side));
    if (!lines.length) continue;
    const wordBox = word.getBBox();
    const middle = wordBox.x + wordBox.width / 2;
    const block = svgElement('g', {class: 'value'});
    for (const [i, line] of lines.entries()) {
      block.appendChild(svgElement('text', {y: (i + 1) * LINE_HEIGHT})).textContent = line;
    }
    word.append(block);
    const {width} = block.getBoundingClientRect();
    const left = Math.max(VALUE_GAP, Math.min(middle - width / 2, frame.width - width - VALUE_GAP));
    const box = clearOf(new DOMRect(left, floor, width, lines.length * LINE_HEIGHT), placed);
    placed.push(box);
    block.setAttribute('transform', `translate(${left + width / 2} ${box.top})`);
    svg.prepend(svgElement('path', {class: 'leader', d: `M${middle} ${wordBox.y + wordBox.height}V${box.top}`}));
  }
  if (!placed.length) return;
  frame.height = Math.max(...placed.map(box => box.bottom)) + VALUE_GAP - frame.y;
  svg.setAttribute('height', String(frame.height));
}

// ---- A card for each sentence

/**
 * The opened system comes first, unless it is shown for what it changed of the first one.
 * @param {Query} query
 */
function shownSystems({system, measure}) {
  if (measure in CHANGES) return [0, system];
  return [system, ...[...index.systems.keys()].filter(other => other !== system)];
}

/**
 * @param {HTMLElement} trees
 * @param {(Node | string)[]} heading
 * @param {SVGSVGElement[]} drawings
 */
function addDrawings(trees, heading, drawings) {
  trees.append(element('div', element('h4', element('bdi', ...heading)), ...drawings));
}

/**
 * @param {HTMLElement} trees
 * @param {Sentence} sentence
 * @param {Hit} hit
 * @param {Query} query
 */
function addGold(trees, sentence, hit, query) {
  const comparison = sentence.comparisons[query.system];
  const drawing = comparison?.gold ?? sentence.gold;
  if (!drawing) throw new Error(`The report has no gold tree for ${sentence.name}`);
  const svg = drawMarked(drawing, hit);
  const against = [', marked against ', element('bdi', index.systems[query.system])];
  trees.dir = svg.dataset.direction ?? 'ltr';
  addDrawings(trees, index.systems.length > 1 ? ['Gold', ...against] : ['Gold'], [svg]);
  writeValues(svg, differencesFor(comparison, query.measure), 'gold');
  return svg;
}

/**
 * @param {HTMLElement} trees
 * @param {string} name
 * @param {Comparison | null} comparison
 * @param {Hit} hit
 * @param {string} measure
 */
function addSystem(trees, name, comparison, hit, measure) {
  if (!comparison) {
    addDrawings(trees, [`${name}: the same as gold`], []);
    return;
  }
  const drawings = comparison.drawings.map((drawing, i) => drawMarked(drawing, hit, comparison.partners?.[i]));
  addDrawings(trees, [drawings.length ? name : `${name}: the parse failed`], drawings);
  for (const svg of drawings) writeValues(svg, differencesFor(comparison, measure), 'system');
}

/**
 * The sentence as running text, in which a marked word is a button that brings it into view.
 * @param {HTMLElement} trees
 * @param {SVGSVGElement} gold
 */
function runningText(trees, gold) {
  const text = element('p');
  text.className = 'text';
  text.dir = trees.dir;
  for (const word of wordsIn(gold)) {
    const form = element('bdi', required('.form', SVGElement, word).textContent);
    if (word.classList.contains('chosen')) {
      const button = text.appendChild(element('button', form));
      button.addEventListener('click', () => {
        centre(trees, `[data-gold="${word.dataset.gold}"]`);
        word.scrollIntoView({block: 'nearest'});
      });
    } else {
      text.append(form);
    }
    text.append(' ');
  }
  return text;
}

/**
 * Shift the drawings so that the first match in each stands under the others, and scroll to those.
 * @param {HTMLElement} trees
 * @param {string} selector
 */
function centre(trees, selector) {
  const isRightToLeft = trees.dir === 'rtl';
  /** @type {Map<SVGSVGElement, number>} From where each drawing starts to the middle of its match. */
  const distances = new Map();
  for (const svg of trees.querySelectorAll('svg')) {
    const match = svg.querySelector(selector);
    if (!match) continue;
    const box = required('text', SVGElement, match).getBoundingClientRect();
    const whole = svg.getBoundingClientRect();
    const middle = box.left + box.width / 2;
    distances.set(svg, isRightToLeft ? whole.right - middle : middle - whole.left);
  }
  const farthest = Math.max(0, ...distances.values());
  for (const [svg, distance] of distances) {
    svg.style.setProperty(isRightToLeft ? 'margin-right' : 'margin-left', `${farthest - distance}px`);
  }
  const scroll = Math.max(0, farthest - trees.clientWidth / 2);
  trees.scrollLeft = isRightToLeft ? -scroll : scroll;
}

/**
 * @param {HTMLElement} list
 * @param {Sentence} sentence
 * @param {Hit} found
 * @param {Query} query
 * @returns {Element | null} What the reader should see first.
 */
function addCard(list, sentence, found, query) {
  const differing = differencesFor(sentence.comparisons[query.system], query.measure).map(([word]) => word);
  const hit = {...found, words: new Set([...found.words, ...differing])};
  const trees = element('div');
  trees.className = 'trees';
  const line = element('small', `line ${sentence.line}`);
  list.append(element('article', element('h3', 'Sentence ', element('bdi', sentence.name), ' ', line), trees));
  const gold = addGold(trees, sentence, hit, query);
  for (const system of shownSystems(query)) {
    const marked = system === query.system ? hit : {...hit, extraWords: new Set()};
    addSystem(trees, index.systems[system], sentence.comparisons[system], marked, query.measure);
  }
  const selector = trees.querySelector('.chosen') ? '.chosen' : '.differs';
  centre(trees, selector);
  if (trees.scrollWidth > trees.clientWidth) trees.before(runningText(trees, gold));
  return trees.querySelector(selector);
}

// ---- The dialog

const dialog = required('dialog', HTMLDialogElement);
const sideChoice = required('#side', HTMLSelectElement);
const onlyWrongBox = required('#only-wrong', HTMLInputElement);
const previousButton = required('#previous', HTMLButtonElement);
const nextButton = required('#next', HTMLButtonElement);

/**
 * @param {View} view
 * @param {Found} found
 * @param {number} pages
 */
function showHeader(view, found, pages) {
  required('#title', HTMLElement).textContent = view.query.title;
  required('#count', HTMLElement).textContent = `${summary(view, found)} Orange marks where the trees differ.`;
  required('#page', HTMLElement).textContent = `${view.page + 1} of ${pages}`;
  sideChoice.hidden = !TWO_SIDED.includes(view.query.measure);
  sideChoice.value = view.side;
  onlyWrongBox.checked = view.onlyWrong;
  previousButton.disabled = view.page === 0;
  nextButton.disabled = view.page + 1 === pages;
}

/** @param {View} view */
function nothingFound({onlyWrong, side}) {
  if (!onlyWrong) return 'There is nothing here.';
  if (side === 'gold' || side === 'system') return `Nothing here was ${WRONG_ON_SIDE[side]}.`;
  return 'There are no mistakes here.';
}

/** @param {View} view */
async function show(view) {
  state.view = view;
  dialog.ariaBusy = 'true';
  const found = await find(view);
  const pages = Math.max(1, Math.ceil(found.hits.length / SENTENCES_PER_PAGE));
  view.page = Math.max(0, Math.min(view.page, pages - 1));
  const hits = found.hits.slice(view.page * SENTENCES_PER_PAGE, (view.page + 1) * SENTENCES_PER_PAGE);
  const sentences = await Promise.all(hits.map(hit => readSentence(hit.sentence)));
  if (state.view !== view) return;
  showHeader(view, found, pages);
  const list = required('#sentences', HTMLElement);
  list.replaceChildren();
  if (!dialog.open) dialog.showModal();
  if (!hits.length) list.append(nothingFound(view));
  const [first] = hits.map((hit, i) => addCard(list, sentences[i], hit, view.query));
  list.scrollTop = 0;
  first?.scrollIntoView({block: 'nearest'});
  dialog.ariaBusy = 'false';
}

/** @param {Partial<View>} changes */
function change(changes) {
  if (state.view) show({...state.view, page: 0, ...changes});
}

/** @param {number} pages */
function turn(pages) {
  if (state.view) change({page: state.view.page + pages});
}

// ---- Sorting

/** @param {string} text */
function numberIn(text) {
  return text ? Number(text.replaceAll(',', '')) : Number.MIN_SAFE_INTEGER;
}

/** @param {HTMLTableCellElement} header */
function sortBy(header) {
  const table = header.closest('table');
  if (!table) return;
  const isName = header.classList.contains('name');
  const ascending = header.ariaSort ? header.ariaSort === 'descending' : isName;
  table.querySelector('[aria-sort]')?.removeAttribute('aria-sort');
  header.ariaSort = ascending ? 'ascending' : 'descending';
  const [body] = table.tBodies;
  const rows = [...body.rows].sort((first, second) => {
    const a = first.cells[header.cellIndex].textContent;
    const b = second.cells[header.cellIndex].textContent;
    const order = isName ? a.localeCompare(b, 'en', {numeric: true}) : numberIn(a) - numberIn(b);
    return ascending ? order : -order;
  });
  body.append(...rows);
}

// ---- Events

/** @param {Event} event */
function activate({target}) {
  if (!(target instanceof Element)) return;
  const header = target.closest('.sortable thead tr:last-child th');
  const cell = target.closest('[data-column]');
  if (header instanceof HTMLTableCellElement) {
    sortBy(header);
  } else if (cell) {
    const query = queryOf(cell);
    show({query, onlyWrong: !COUNTS.includes(query.measure), side: 'both', page: 0});
  }
}

const main = required('main', HTMLElement);
main.addEventListener('click', activate);
main.addEventListener('keydown', event => {
  if (event.key !== 'Enter' || !(event.target instanceof HTMLTableCellElement)) return;
  event.preventDefault();
  activate(event);
});
previousButton.addEventListener('click', () => turn(-1));
nextButton.addEventListener('click', () => turn(1));
sideChoice.addEventListener('change', () => change({side: sideChoice.value}));
onlyWrongBox.addEventListener('change', () => change({onlyWrong: onlyWrongBox.checked}));
required('#close', HTMLElement).addEventListener('click', () => dialog.close());
dialog.addEventListener('click', event => {
  if (event.target === dialog) dialog.close();
});
