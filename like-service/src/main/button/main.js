// Defines <like-button>, and follows the page's life. docs/button.md is the manual.
// The build bundles and minifies this folder with esbuild.
import { LikeButton } from './element.js';
import { followAfresh } from './live.js';
import { items, loadSoon } from './loading.js';
import { now, session } from './user.js';

if (!customElements.get('like-button')) {
  const leave = () => (session.leftAt = now());
  const comeBack = () => loadSoon(items.values());
  document.addEventListener('DOMContentLoaded', () => loadSoon());
  // This one also comes when Back restores the page from the browser's cache.
  document.addEventListener('visibilitychange', () => (document.hidden ? leave() : comeBack()));
  document.addEventListener('visibilitychange', followAfresh);
  addEventListener('blur', leave);
  addEventListener('focus', comeBack);
  addEventListener('online', comeBack);
  // A stream that was opened on another network may stay silent without ever failing.
  addEventListener('online', followAfresh);
  // The last chance for a click that waits for its next try.
  addEventListener('pagehide', () => items.forEach((item) => {
    if (item.jwt && !item.writes) item.clicks.forEach((click) => !click.confirmed && item.stands(click) && item.write(click));
  }));
  customElements.define('like-button', LikeButton);
}
