// Loads the button from like-service, and gives it the user's token. Nothing else on the site waits for any of this.
import { api } from './api.js';
import { notify, say } from './dom.js';

/** @typedef {{ token: () => Promise<string | null>, refresh(): void }} LikeButton */

const TOKEN_MILLIS = 60_000;

/** What like-service's refusals mean on this site, by their code. @type {Record<string, string>} */
const RULES = { 'own-item': 'You cannot vote on your own comment.', 'item-locked': 'This article is locked.', 'user-blocked': 'You are blocked from liking.' };

const defined = /** @type {Promise<LikeButton>} */ (/** @type {Promise<unknown>} */ (customElements.whenDefined('like-button')));
let loading = false;

/** It throws if the site cannot give a token. The button then sends nothing, and asks again later. @param {string} user */
function tokenFunctionOf(user) {
  let kept = { token: null, until: 0 };
  return async () => {
    if (user && Date.now() > kept.until) kept = { token: (await api('api/session', user)).data.token, until: Date.now() + TOKEN_MILLIS };
    return kept.token;
  };
}

/** @param {string} user empty when signed out */
export async function signIn(user) {
  (await defined).token = tokenFunctionOf(user);
}

/** The buttons ask like-service again, and so learn of a lock. */
export const refreshButtons = async () => (await defined).refresh();

/** Does nothing while an earlier try is under way. */
export async function loadButton() {
  if (loading) return;
  loading = true;
  const script = document.createElement('script');
  try {
    const src = `${(await api('api/session')).data.likeServiceUrl}/like-button.js`;
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { src, onload, onerror })));
    say('#no-hearts', '');
  } catch {
    script.remove();
    loading = false;
  }
}

/** If the button has not loaded yet, says so and tries again. */
export function retryButton() {
  if (customElements.get('like-button')) return;
  say('#no-hearts', 'Liking is not available right now. You can still read and comment.');
  loadButton();
}

document.addEventListener('like-sign-in-needed', () => notify('Pick a demo user above to like something.'));
document.addEventListener('like-failed', (event) => {
  const { during, retrying, error } = /** @type {CustomEvent} */ (event).detail;
  if (during === 'load') notify('The counts cannot be updated right now.');
  else if (RULES[error?.code]) notify(RULES[error.code]);
  else notify(retrying ? 'Your click is not saved yet. This page keeps trying.' : 'Your click could not be saved. Try again.');
});
