// Defines <like-button>, and follows the life of the page and of the site's other pages. docs/button.md is the manual.
// The build bundles and minifies this folder with esbuild.
import { LikeButton } from './element.js';
import { forgetOldClicks } from './history.js';
import { follow, followAfresh, turnTo } from './live.js';
import { items, loadNewcomers, loadSoon } from './loading.js';
import { listen } from './shared.js';
import { now } from './time.js';
import { bindAll, session } from './user.js';

const leave = () => (session.leftAt = now());

/** The user may be another by now, and a click must not wait for the next load to know that. */
function comeBack() {
  session.signedOut = false;
  bindAll();
  loadSoon(items.values());
}

/** @param {string} key */
function hearOtherPage(key) {
  if (key === 'streams') return follow();
  if (document.hidden) return;
  if (/^clicks/.test(key)) loadSoon([...items.values()].filter((item) => item.history === key));
  else comeBack();
}

/** The last chance for a click that waits for its next try. */
function sendTheRest() {
  items.forEach((item) => {
    if (item.writes) return;
    item.heedOthers();
    item.clicks.forEach((click) => item.jwt && !click.confirmed && item.stands(click) && item.write(click));
  });
}

if (!customElements.get('like-button')) {
  document.addEventListener('DOMContentLoaded', () => loadSoon());
  // This one also comes when Back restores the page from the browser's cache.
  document.addEventListener('visibilitychange', () => (document.hidden ? leave() : comeBack()));
  document.addEventListener('visibilitychange', followAfresh);
  addEventListener('blur', leave);
  addEventListener('focus', comeBack);
  addEventListener('focus', turnTo);
  addEventListener('online', comeBack);
  // A stream that was opened on another network may stay silent without ever failing.
  addEventListener('online', followAfresh);
  addEventListener('pagehide', sendTheRest);
  // An application may change its address, and with it the item of a `page` button, without loading a page.
  Object(window).navigation?.addEventListener('currententrychange', () => setTimeout(loadNewcomers));
  listen(hearOtherPage);
  forgetOldClicks();
  customElements.define('like-button', LikeButton);
}
