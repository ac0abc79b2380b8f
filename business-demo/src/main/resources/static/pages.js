// The pages. Each has its elements, and a function that brings them up to date.
import { api } from './api.js';
import { find, notify, template } from './dom.js';
import { refreshButtons } from './hearts.js';
import { drawRows } from './rows.js';

/**
 * @typedef {{ next?: string, takesComments?: boolean,  pastTheEnd?: boolean }} Loaded
 * @typedef {{ content: DocumentFragment, update(): Promise<Loaded> }} Page
 */

const LISTS = new Map([
  ['#/', { path: 'api/articles', title: 'Feed', lead: 'Click a heart or an emoji. Its count moves in every open window, and this site’s column after the next flush.' }],
  ['#/trending', { path: 'api/trending', title: 'Trending', lead: 'The most hearts in the last seven days, as of the last flush.', empty: 'Nothing was liked this week. Like something in the feed.' }],
  ['#/popular', { path: 'api/popular', title: 'Most liked', lead: 'The first 100 of like-service’s ranking, which counts unflushed likes too.' }],
  ['#/mine', { path: 'api/my-likes', title: 'My likes', lead: 'Newest first.' }],
]);

/**
 * The buttons ask for the user's hearts themselves. So only "My likes" names the user, and the feed never waits for like-service.
 * @param {{ path: string, title: string, lead: string, empty?: string }} list @param {string} query @param {string} user
 * @returns {Page}
 */
function listPage({ path, title, lead, empty = 'Nothing here yet. Like something in the feed.' }, query, user) {
  const content = template('list-page');
  const [intro, received, rows] = [find(content, '.lead'), find(content, '.received'), find(content, '.rows')];
  const isMine = path === 'api/my-likes';
  find(content, 'h1').textContent = title;
  const update = async () => {
    if (isMine && !user) {
      intro.textContent = 'Pick a demo user above to see their likes.';
      return {};
    }
    const { data, next } = await api(path + query, isMine ? user : '');
    drawRows(rows, data);
    if (!rows.children.length && !next && query) return { pastTheEnd: true };
    intro.textContent = rows.children.length || next ? lead : empty;
    if (isMine) {
      const { counts } = (await api('api/received', user)).data;
      Object.assign(received, { hidden: false, textContent: `Your comments have received ${counts.up ?? 0} 👍 and ${counts.down ?? 0} 👎, as of the last flush.` });
    }
    return { next };
  };
  return { content, update };
}

/** @param {HTMLElement} moderation @param {string} id @param {boolean} locked @param {string} user */
function drawLock(moderation, id, locked, user) {
  if (moderation.dataset.locked === String(!locked)) refreshButtons();
  moderation.dataset.locked = String(locked);
  moderation.hidden = !user;
  find(moderation, 'span').textContent = locked ? 'Its reactions stand as they are.' : 'In the demo, every user is a moderator.';
  Object.assign(find(moderation, 'button'), {
    textContent: locked ? 'Unlock this article' : 'Lock this article',
    onclick: () => api(`api/articles/${id}/lock`, user, { locked: !locked })
      .then(({ data }) => drawLock(moderation, id, data.locked, user), (error) => notify(error.message)),
  });
}

/** @param {string} id @param {string} query @param {string} user @returns {Page} */
function articlePage(id, query, user) {
  const content = template('article-page');
  const [article, heading, comments] = [find(content, '.article'), find(content, 'h2'), find(content, '.rows')];
  const moderation = find(content, '.moderation');
  const update = async () => {
    const [{ data: row }, { data: rows, next }] = await Promise.all([api(`api/articles/${id}`), api(`api/articles/${id}/comments${query}`)]);
    drawRows(article, [row], true);
    drawLock(moderation, id, row.locked, user);
    drawRows(comments, rows);
    heading.hidden = false;
    return { next, takesComments: true, pastTheEnd: !!query && !comments.children.length };
  };
  return { content, update };
}

/** @returns {Page} */
export const missingPage = () => ({ content: template('missing-page'), update: async () => ({}) });

/** @param {string} route such as `#/mine` @param {string} query such as `?page=1`, or empty @param {string} user */
export function pageAt(route, query, user) {
  const id = /^#\/articles\/(\d+)$/.exec(route)?.[1];
  const list = LISTS.get(route);
  return id ? articlePage(id, query, user) : list ? listPage(list, query, user) : missingPage();
}
