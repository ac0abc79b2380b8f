// Draws articles and comments, each with its live counts beside the site's own column.
import { find, template } from './dom.js';

/** @typedef {{ id: string, title?: string, author: string, body: string, likeCount: number, score?: number, likesThisWeek?: number }} Row */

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

  card.append(template(row.title ? 'article-likes' : 'comment-likes'));
  for (const button of card.querySelectorAll('like-button')) {
    button.setAttribute('biz-id', row.id);
    button.setAttribute('label', `${button.getAttribute('label')} ${row.title ? `"${row.title}"` : `the comment by ${row.author}`}`);
  }
  return card;
}

/** @param {HTMLElement} card @param {Row} row */
function drawColumn(card, row) {
  const column = find(card, '.column b');
  const count = (row.score ?? row.likeCount).toLocaleString('en');
  if (column.textContent && column.textContent !== count) find(card, '.column').animate([{ backgroundColor: 'var(--bar)' }, {}], 1500);
  column.textContent = count;
}

/** @param {HTMLElement} card @param {Row} row */
function drawTrend(card, { likesThisWeek }) {
  find(card, '.trend').textContent = likesThisWeek ? `${likesThisWeek.toLocaleString('en')} this week` : '';
}

/**
 * Brings a container up to date. Nothing moves under the reader: a card keeps its place until the page is opened again, and
 * new ones come last.
 * @param {HTMLElement} container @param {Row[]} rows
 */
export function drawRows(container, rows, isPageTitle = false) {
  const shown = new Map([...container.querySelectorAll('article')].map((card) => [card.dataset.id, card]));
  if (!shown.size) container.replaceChildren();
  for (const row of rows) {
    const card = shown.get(row.id) ?? container.appendChild(cardOf(row, isPageTitle));
    drawColumn(card, row);
    drawTrend(card, row);
  }
}
