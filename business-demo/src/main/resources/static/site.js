// Shows the page that the address names. It asks the site again every two seconds, so that one can watch a flush reach the
// site's column. The buttons need no such asking: their counts come by like-service's stream.
import { SiteError, api } from './api.js';
import { find, notify, say } from './dom.js';
import { loadButton, retryButton, signIn } from './hearts.js';
import { updateLikers } from './likers.js';
import { missingPage, pageAt } from './pages.js';

const REFRESH_MILLIS = 2000;

const view = find(document, '#page');
const user = /** @type {HTMLSelectElement} */ (find(document, '#user'));
const form = /** @type {HTMLFormElement} */ (find(document, 'form'));
const field = /** @type {HTMLTextAreaElement} */ (find(form, 'textarea'));
let page = missingPage();
let [route, query] = ['', ''];
let timer = 0;
/** The comment that was last sent without a reply. Sent again, it has the same key. */
let draft = { text: '', key: '' };

/** @param {import('./pages.js').Loaded} loaded */
function drawAround({ next, takesComments }) {
  Object.assign(find(document, '[rel=first]'), { hidden: !query, href: route });
  Object.assign(find(document, '[rel=next]'), { hidden: !next, href: route + (next ?? '') });
  form.hidden = !takesComments;
  document.title = `${view.querySelector('h1')?.textContent ?? 'Article'} · Like Journal`;
}

/** Brings the open page up to date, now and from then on. */
async function update() {
  const asked = page;
  try {
    const loaded = document.hidden && timer ? null : await asked.update();
    if (asked !== page) return;
    if (loaded?.pastTheEnd) return location.replace(route);
    if (loaded) {
      drawAround(loaded);
      updateLikers();
    }
    say('#trouble', '');
  } catch (error) {
    if (asked !== page) return;
    if (error instanceof SiteError && [400, 404].includes(error.status ?? 0)) return show(missingPage());
    say('#trouble', `${/** @type {Error} */ (error).message} This page keeps trying.`);
  }
  clearTimeout(timer);
  timer = setTimeout(update, REFRESH_MILLIS);
}

/** @param {import('./pages.js').Page} next @returns {Promise<void>} */
function show(next) {
  clearTimeout(timer);
  timer = 0;
  page = next;
  view.replaceChildren(next.content);
  say('#trouble', '');
  drawAround({});
  return update();
}

/** @param {string} hash */
function open(hash) {
  const [to, ...rest] = (hash || '#/').split(/(?=\?)/);
  // A draft belongs to its article.
  if (to !== route) form.reset();
  [route, query] = [to, rest.join('')];
  document.querySelectorAll('header nav a').forEach((link) => (link.ariaCurrent = link.getAttribute('href') === route ? 'page' : null));
  return show(pageAt(route, query, user.value));
}

/** Back returns to where the reader was. The browser cannot see to that, as the page is drawn too late for it. */
async function arrive() {
  const top = history.state?.top ?? 0;
  await open(location.hash);
  scrollTo({ top });
}

function rememberPlace() {
  history.replaceState({ top: scrollY }, '');
}

/** A tab keeps its user, and a new tab starts as that of the tab that it was opened from. */
function rememberUser() {
  [sessionStorage, localStorage].forEach((storage) => storage.setItem('user', user.value));
}

/** Posts the comment once, however often the button is pressed, and turns to the page that it is on. */
async function post() {
  if (form.ariaBusy) return;
  if (!user.value) return notify('Pick a demo user above to comment.');
  const body = field.value;
  if (!body.trim()) return notify('Write something first.');
  const article = route;
  const text = `${article} ${user.value} ${body}`;
  if (text !== draft.text) draft = { text, key: crypto.randomUUID() };
  form.ariaBusy = 'true';
  try {
    const { data } = await api(`api${article.slice(1)}/comments`, user.value, { body, key: draft.key });
    draft.text = '';
    notify('Your comment is posted.');
    if (article !== route) return;
    // What was typed meanwhile stays.
    if (field.value.startsWith(body)) field.value = field.value.slice(body.length).trimStart();
    const last = data.page ? `?page=${data.page}` : '';
    if (last === query) return await update();
    history.pushState(null, '', article + last);
    await open(article + last);
    find(form, 'button').focus();
  } catch (error) {
    notify(`${/** @type {Error} */ (error).message} Your text is still here.`);
  } finally {
    form.ariaBusy = null;
  }
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  post();
});
user.value = sessionStorage.getItem('user') ?? localStorage.getItem('user') ?? '1';
rememberUser();
addEventListener('focus', rememberUser);
user.addEventListener('change', () => {
  rememberUser();
  signIn(user.value);
  // A cursor belongs to one user's list.
  if (route === '#/mine') history.replaceState(null, '', route);
  open(location.hash);
});
addEventListener('like-changed', updateLikers);
history.scrollRestoration = 'manual';
['click', 'scrollend'].forEach((name) => addEventListener(name, rememberPlace));
addEventListener('hashchange', () => arrive().then(() => view.querySelector('h1')?.focus({ preventScroll: true })));

signIn(user.value);
loadButton();
arrive();
setInterval(() => document.hidden || retryButton(), REFRESH_MILLIS);
