// The demo's pages. They ask again every two seconds, so that one can watch a flush arrive.
import { drawRows, find, template } from './rows.js';

const REFRESH_MILLIS = 2000;
const LISTS = new Map([
  ['#/', { path: 'api/articles', title: 'Feed', lead: 'Click a heart. The live count moves at once; this site’s own column follows with the next flush.' }],
  ['#/popular', { path: 'api/popular', title: 'Most liked', lead: 'like-service’s ranking, which counts unflushed likes too.' }],
  ['#/mine', { path: 'api/my-likes', title: 'My likes', lead: 'Newest first.' }],
]);

const page = find(document, '#page');
const user = /** @type {HTMLSelectElement} */ (find(document, '#user'));
let noticeTimer = 0;
/** @type {() => Promise<void>} Brings the open page up to date. */
let update = async () => {};

/** @param {unknown} message */
function notify(message) {
  find(document, '#notice').textContent = message instanceof Error ? message.message : String(message);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => find(document, '#notice').replaceChildren(), 5000);
}

/** @param {string} path @param {object} [body] */
async function api(path, body) {
  const headers = { 'Content-Type': 'application/json', ...(user.value && { 'X-Demo-User': user.value }) };
  const response = await fetch(path, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.json()).detail ?? 'The site could not answer.');
  return body ? null : response.json();
}

/** @param {{ path: string, title: string, lead: string }} list */
function openList({ path, title, lead }) {
  page.replaceChildren(template('list-page'));
  find(page, 'h1').textContent = title;
  const [intro, rows] = [find(page, '.lead'), find(page, '.rows')];
  return async () => {
    const needsUser = path === 'api/my-likes' && !user.value;
    const articles = needsUser ? [] : await api(path);
    intro.textContent = needsUser ? 'Pick a demo user above to see their likes.' : articles.length ? lead : 'Nothing here yet. Like something in the feed.';
    drawRows(rows, articles);
  };
}

/** @param {string} id */
function openArticle(id) {
  page.replaceChildren(template('article-page'));
  const [article, comments] = [find(page, '.article'), find(page, '.rows')];
  const form = /** @type {HTMLFormElement} */ (find(page, 'form'));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!user.value) return notify('Pick a demo user above to comment.');
    api(`api/articles/${id}/comments`, { body: new FormData(form).get('body') }).then(() => form.reset()).then(update).catch(notify);
  });
  return async () => {
    const [row, rows] = await Promise.all([api(`api/articles/${id}`), api(`api/articles/${id}/comments`)]);
    drawRows(article, [row], true);
    drawRows(comments, rows);
  };
}

async function open() {
  const hash = location.hash || '#/';
  const id = /^#\/articles\/(\d+)$/.exec(hash)?.[1];
  document.querySelectorAll('nav a').forEach((link) => (link.ariaCurrent = link.getAttribute('href') === hash ? 'page' : null));
  update = id ? openArticle(id) : openList(LISTS.get(hash) ?? [...LISTS.values()][0]);
  await update().catch(notify);
  document.title = `${page.querySelector('h1')?.textContent ?? 'Not found'} · Like Journal`;
}

const buttons = () => /** @type {{ token: string | null, refresh(): void } | undefined} */ (customElements.get('like-button'));

/** Gives the buttons the user's token, after loading their script from like-service if need be. */
async function signIn() {
  sessionStorage.setItem('user', user.value);
  const { token, likeServiceUrl } = await api('api/session');
  if (!buttons()) {
    await new Promise((onload, fail) => document.head.append(Object.assign(document.createElement('script'), {
      src: `${likeServiceUrl}/like-button.js`, onload, onerror: () => fail(new Error('like-service cannot be reached.')),
    })));
  }
  Object.assign(buttons() ?? {}, { token });
}

user.value = sessionStorage.getItem('user') ?? '1';
user.addEventListener('change', () => signIn().catch(notify).then(open));
addEventListener('hashchange', () => open().then(() => page.querySelector('h1')?.focus()));
document.addEventListener('like-sign-in-needed', () => notify('Pick a demo user above to like something.'));
document.addEventListener('like-failed', (event) => {
  const { error } = /** @type {CustomEvent} */ (event).detail;
  notify(error.status ? error.message : 'like-service did not answer. Try again.');
});

await signIn().catch(notify);
await open();
for (;;) {
  await new Promise((resume) => setTimeout(resume, REFRESH_MILLIS));
  if (!document.hidden) {
    if (!buttons()) await signIn().catch(notify);
    buttons()?.refresh();
    await update().catch(notify);
  }
}
