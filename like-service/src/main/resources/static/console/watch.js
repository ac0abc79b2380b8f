// Keeps the status fresh, and says at the top of the page when it is not.
import { Refused, read, token } from './api.js';
import { byId, formById, messageOf, say, sentence, time } from './dom.js';
import { loadRankings } from './rankings.js';
import { drawFigures, drawForms, isPaused } from './status.js';

const REFRESH_MILLIS = 1500;

/** @type {{ status: import('./status.js').Status, at: Date } | undefined} The last reply; there is none before the sign-in. */
let latest;
/** @type {Date | undefined} When the figures on the page were read. */
let drawnAt;
/** Why the last request failed, if it did. */
let failure = '';
let round = 0;
let timer = 0;

function freshness() {
  if (!latest) return token.get() ? (failure ? 'Trying again…' : 'Signing in…') : '';
  if (failure) return `The figures are old: they are from ${time(drawnAt)}. Trying again…`;
  return isPaused() ? `Paused while text is selected. The figures are from ${time(drawnAt)}.` : `Updated at ${time(drawnAt)}.`;
}

function draw() {
  byId('sign-in').hidden = !!latest;
  byId('console').hidden = byId('sign-out').hidden = !latest;
  if (latest && !isPaused()) {
    drawFigures(latest.status);
    drawnAt = latest.at;
  }
  byId('figures').classList.toggle('old', !!failure);
  say(byId('problem'), failure || (latest?.status.problems ?? []).map((problem) => sentence(problem.detail)).join('\n'));
  say(byId('freshness'), freshness());
}

/** Asks now, and from then on. A request that is still under way no longer counts. */
export async function watch() {
  clearTimeout(timer);
  if (!token.get()) return;
  const mine = ++round;
  if (!latest) draw();
  try {
    /** @type {import('./status.js').Status} */
    const status = await read('admin/v1/status');
    if (mine !== round) return;
    formById('sign-in').reset();
    latest = { status, at: new Date() };
    failure = '';
    drawForms(status);
    loadRankings(status.types).then(draw);
  } catch (error) {
    if (mine !== round) return;
    failure = sentence(messageOf(error));
    if (error instanceof Refused && error.status === 401) {
      failure = latest ? 'The admin token is no longer accepted. Sign in again.' : 'That is not the admin token.';
      latest = undefined;
      token.clear();
    }
  }
  draw();
  timer = setTimeout(watch, REFRESH_MILLIS);
}

/** @param {string} adminToken */
export function signIn(adminToken) {
  token.set(adminToken);
  failure = '';
  watch();
}
