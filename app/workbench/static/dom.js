// Finding and making elements. Users' text is only ever set as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const node = document.getElementById(id);
  if (!(node instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}`);
  return node;
}

/** @param {string} id */
export const byId = id => find(id, HTMLElement);
/** @param {string} id */
export const inputById = id => find(id, HTMLInputElement);
/** @param {string} id */
export const buttonById = id => find(id, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * The second click of a double click does nothing, since the page may have gone on to something else by then.
 * @param {HTMLElement} node
 * @param {() => unknown} act
 */
export function onClick(node, act) {
  node.addEventListener('click', event => {
    if (event.detail) node.blur();
    if (event.detail < 2) act();
  });
  return node;
}

/**
 * @param {() => unknown} act
 * @param {...(Node | string)} children
 */
export const button = (act, ...children) => onClick(element('button', {}, ...children), act);

/**
 * @param {string[]} headings
 * @param {(string | Node | (Node | string)[])[][]} rows
 */
export function table(headings, rows) {
  const top = element('tr', {}, ...headings.map(heading => element('th', {}, heading)));
  const body = rows.map(cells => element('tr', {}, ...cells.map(cell => element('td', {}, ...[cell].flat()))));
  return element('table', {}, ...(headings.length ? [top] : []), ...body);
}

/**
 * Some words of a sentence, with its hits marked.
 * @param {import('./messages').Excerpt} excerpt
 */
export function words({words: forms, hits}) {
  const parts = forms.flatMap((form, place) => [hits.includes(place) ? element('mark', {}, form) : form, ' ']);
  return element('bdi', {}, ...parts.slice(0, -1));
}

/**
 * @param {string} name
 * @param {string} text
 */
export const download = (name, text) =>
  element('a', {href: URL.createObjectURL(new Blob([text])), download: name}).click();

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : noun.endsWith('ch') ? 'es' : 's'}`;
