// Draws articles and comments, each with its live count beside the site's own column.

/** @typedef {{ id: string, title?: string, author: string, body: string, likeCount: number }} Row */

/** @param {ParentNode} parent @param {string} selector */
export const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {string} id */
export const template = (id) => document.importNode(/** @type {HTMLTemplateElement} */ (find(document, `#${id}`)).content, true);

/** @param {Row} row @param {boolean} isPageTitle */
function cardOf(row, isPageTitle) {
  const card = find(template('row'), 'article');
  const heading = find(card, 'h2');
  card.dataset.id = row.id;
  find(card, '.author').textContent = row.author;
  find(card, '.body').textContent = row.body;
  Object.assign(find(card, 'a'), { href: `#/articles/${row.id}`, textContent: row.title });
  if (isPageTitle) heading.replaceWith(Object.assign(document.createElement('h1'), { textContent: row.title, tabIndex: -1 }));
  else if (!row.title) heading.remove();

  const button = find(card, 'like-button');
  button.setAttribute('biz-type', row.title ? 'article' : 'comment');
  button.setAttribute('biz-id', row.id);
  button.setAttribute('label', row.title ? `Like "${row.title}"` : `Like the comment by ${row.author}`);
  return card;
}

/**
 * Brings a container up to date. Cards that stay in their place are not touched, so they keep the focus.
 * @param {HTMLElement} container @param {Row[]} rows
 */
export function drawRows(container, rows, isPageTitle = false) {
  const shown = new Map([...container.querySelectorAll('article')].map((card) => [card.dataset.id, card]));
  rows.forEach((row, place) => {
    const card = shown.get(row.id) ?? cardOf(row, isPageTitle);
    shown.delete(row.id);
    if (container.children[place] !== card) container.insertBefore(card, container.children[place] ?? null);
    const column = find(card, '.column b');
    const count = row.likeCount.toLocaleString('en');
    if (column.textContent && column.textContent !== count) find(card, '.column').animate([{ backgroundColor: 'var(--bar)' }, {}], 1500);
    column.textContent = count;
  });
  shown.forEach((card) => card.remove());
}
