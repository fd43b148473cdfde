"use strict";
const $ = (selector) => document.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const PAGE = 8;

// ---- Packed data, opened on first use

const opened = new Map();
function unpack(number, read) {
  if (!opened.has(number)) {
    const bytes = Uint8Array.from(atob($(`#blob-${number}`).textContent), (letter) => letter.charCodeAt(0));
    opened.set(number, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  }
  return opened.get(number).then(read);
}
const column = ({ blob, size }) => unpack(blob, (bytes) => new { 1: Int8Array, 2: Int16Array, 4: Int32Array }[size](bytes));
const sentence = (number) =>
  unpack(data.blocks[Math.floor(number / data.blockSize)], (bytes) => JSON.parse(new TextDecoder().decode(bytes))[number % data.blockSize]);

// ---- From a cell to its rows

// The column of the frame that says whether a row is right for a score.
const JUDGED_BY = {
  las: "right", uas: "head_right", la: "label_right", pos: "tag_right",
  f1: "right", precision: "right", recall: "right", tagging: "tag_right", function_accuracy: "function_right",
};
// A count opens all its rows; a score opens its mistakes.
const COUNTS = ["words", "sentences", "gold", "predicted", "correct", "fixed", "broke", "net", "share_of_sentences", ""];

function query(cell) {
  const article = cell.closest("article");
  const measure = cell.dataset.column;
  const system = +(cell.dataset.system ?? article.dataset.system);
  let level = measure === "tagging" ? "words" : article || measure in JUDGED_BY ? data.level : "sentences";
  let where = [];
  if (article?.dataset.confusion) {
    const [own, gold, guess] = JSON.parse(article.dataset.confusion);
    const names = JSON.parse(article.dataset.names);
    level = own;
    where = [[gold, names[cell.parentElement.sectionRowIndex]], [guess, names[cell.cellIndex - 1]]];
  } else if (article) {
    const row = article.querySelector(`tr[data-row="${cell.closest("[data-row]").dataset.row}"]`);
    const key = JSON.parse(row.dataset.key);
    where = JSON.parse(article.dataset.dimensions).map((name, i) => [name, key[i]]);
  }
  const frame = data.frames[level][system];
  if (["predicted", "precision"].includes(measure) && article?.id === "f1-by-relation") where[0][0] = "system-relation";
  const title = [data.systems[system], ...where.map(([name, value]) => `${name.replaceAll("-", " ")}: ${value}`)];
  if (!article) title.push(cell.dataset.title ?? cell.firstChild.textContent);
  const only = {
    fixed: ["change", "fixed"], broke: ["change", "broke"], net: ["change", "fixed", "broke"], correct: ["right", 1],
    gold: ["in_gold", 1], recall: ["in_gold", 1], predicted: ["in_system", 1], precision: ["in_system", 1],
    function_accuracy: ["has_function", 1],
  }[measure];
  if (only && frame[only[0]]) where.push(only);
  if (only?.[0] === "change") title.push(only.slice(1).join(" or "));
  const judge = frame[`${measure}_right`] ?? frame[JUDGED_BY[measure]] ?? frame.right ?? frame.tag_right;
  return { system, level, frame, where, judge, title: title.join(" · "), onlyWrong: !COUNTS.includes(measure) };
}

async function find({ frame, where, judge, onlyWrong }) {
  const [sentences, starts, ends, right] = await Promise.all([frame.sentence, frame.start, frame.end, judge].map(column));
  const tests = await Promise.all(
    where.map(async ([name, ...values]) => [await column(frame[name]), values.map((value) => frame[name].names?.indexOf(value) ?? value)]),
  );
  const found = new Map();
  let rows = 0;
  for (let i = 0; i < sentences.length; i++) {
    if ((onlyWrong && right[i]) || !tests.every(([codes, wanted]) => codes[i] >= 0 && wanted.includes(codes[i]))) continue;
    if (!found.has(sentences[i])) found.set(sentences[i], []);
    found.get(sentences[i]).push([starts[i], ends[i]]);
    rows++;
  }
  return { rows, found: [...found].sort((a, b) => a[0] - b[0]) };
}

// ---- Showing sentences

const fill = (name, values) => data.templates[name].replace(/\{(\d)\}/g, (_, i) => values[i]);

function draw(drawing, chosen, marked) {
  const shapes = Object.entries(drawing[4]).flatMap(([name, columns]) =>
    columns[0].map((_, i) => fill(name, columns.map((values) => values[i]))),
  );
  const holder = document.createElement("div");
  holder.innerHTML = `${fill("svg", drawing)}${shapes.join("")}</svg>`; // the shapes' text is already escaped
  const svg = holder.firstChild;
  if (marked) [...svg.children].forEach((shape, i) => shape.classList.toggle("differs", marked.includes(i)));
  svg.querySelectorAll(".word:not(.silent)").forEach((word, i) => word.classList.toggle("chosen", chosen.some(([a, b]) => a <= i && i < b)));
  return svg;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function card([name, line, gold, systems], chosen, shown) {
  const trees = element("div", element("h4", "Gold"), draw(gold, chosen, shown.flatMap((system) => systems[system]?.[0] ?? [])));
  trees.className = "trees";
  trees.dir = gold[3];
  for (const system of shown) {
    const drawings = systems[system]?.[1];
    const remark = !drawings ? ": the same as gold" : drawings.length ? "" : ": the parse failed";
    trees.append(element("h4", element("bdi", data.systems[system] + remark)), ...(drawings ?? []).map((drawing) => draw(drawing, [])));
  }
  return element("article", element("h3", "Sentence ", element("bdi", name), " ", element("small", `line ${line}`)), trees);
}

let current;
async function show(state) {
  current = state;
  const { rows, found } = (state.result ??= await find(state));
  const pages = Math.max(1, Math.ceil(found.length / PAGE));
  const others = data.systems.map((_, i) => i).filter((i) => i !== state.system);
  const shown = state.where.some(([name]) => name === "change") ? [0, state.system] : [state.system, ...others];
  const cards = await Promise.all(
    found.slice(state.page * PAGE, (state.page + 1) * PAGE).map(async ([number, chosen]) => card(await sentence(number), chosen, shown)),
  );
  if (current !== state) return;
  const count = (n, noun) => `${n.toLocaleString("en")} ${n === 1 ? noun.slice(0, -1) : noun}`;
  $("dialog h2").textContent = state.title;
  const inner = state.level === "sentences" ? "" : `${count(rows, state.level)}, marked in yellow, in `;
  $("#count").textContent = `${inner}${count(found.length, "sentences")}. Orange marks where the trees differ.`;
  $("#only-wrong").checked = state.onlyWrong;
  $("#page").textContent = `${state.page + 1} of ${pages}`;
  $("#previous").disabled = state.page === 0;
  $("#next").disabled = state.page + 1 === pages;
  $("#sentences").replaceChildren(...(cards.length ? cards : [state.onlyWrong ? "There are no mistakes here." : "There is nothing here."]));
  if (!$("dialog").open) $("dialog").showModal();
  for (const trees of document.querySelectorAll(".trees")) trees.querySelector(".chosen")?.scrollIntoView({ inline: "center", block: "nearest" });
  $("#sentences").scrollTop = 0;
}

// ---- Sorting, and events

function sort(header) {
  const table = header.closest("table");
  const isName = header.classList.contains("name");
  const ascending = header.ariaSort ? header.ariaSort === "descending" : isName;
  for (const other of header.parentElement.cells) other.ariaSort = other !== header ? null : ascending ? "ascending" : "descending";
  const text = (row) => row.cells[header.cellIndex].textContent;
  const value = (row) => (text(row) ? +text(row).replaceAll(",", "") : -1e18);
  const order = isName ? (a, b) => text(a).localeCompare(text(b), "en", { numeric: true }) : (a, b) => value(a) - value(b);
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort((a, b) => (ascending ? order(a, b) : order(b, a))));
}

function activate(target) {
  const header = target.closest(".sortable thead tr:last-child th");
  const cell = target.closest("[data-column]");
  if (header) sort(header);
  else if (cell) show({ ...query(cell), page: 0 });
}

$("main").addEventListener("click", (event) => activate(event.target));
$("main").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("td, th")) return;
  event.preventDefault();
  activate(event.target);
});
$("#previous").onclick = () => show({ ...current, page: Math.max(0, current.page - 1) });
$("#next").onclick = () => show({ ...current, page: current.page + 1 });
$("#only-wrong").onchange = (event) => show({ ...current, onlyWrong: event.target.checked, page: 0, result: null });
$("#close").onclick = () => $("dialog").close();
$("dialog").addEventListener("click", (event) => event.target === $("dialog") && $("dialog").close());
