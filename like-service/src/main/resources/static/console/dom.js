// Builds elements from values, which therefore always stay text.

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @param {...(Node | string)} children
 */
export function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const formById = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** @param {number | null} value */
export const number = (value) => (value === null ? '?' : value.toLocaleString());

/** @param {unknown} error */
export const problem = (error) => element('p', { className: 'problem' }, error instanceof Error ? error.message : String(error));

/** @param {Record<string, string>} values */
export function figures(values) {
  const pairs = Object.entries(values).map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value)));
  return element('dl', {}, ...pairs);
}

/** @param {string[]} headings @param {string[][]} rows */
export function table(headings, rows) {
  const line = (/** @type {'th' | 'td'} */ name, /** @type {string[]} */ cells) => element('tr', {}, ...cells.map((cell) => element(name, {}, cell)));
  return element('table', {}, element('thead', {}, line('th', headings)), element('tbody', {}, ...rows.map((row) => line('td', row))));
}
