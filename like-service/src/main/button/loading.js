// Loads items in as few requests as it can, and again after growing pauses if that fails.
import { IDS_PER_REQUEST, LONGEST_PAUSE_SECONDS, RUSH_MILLIS } from './limits.js';
import { isFinal, isOwnOrigin, kindOf, query } from './service.js';
import { gathered, now } from './time.js';
import { adopt, askForUser, session } from './user.js';
import { claimFor, forget, isVisitor } from './visitor.js';

/**
 * @import { Item } from './item.js'
 * @import { Failure, State } from './service.js'
 */

/** @type {Map<string, Item>} */
export const items = new Map();
/** @type {Set<Item>} */
export const due = new Set();
/** @type {Map<string, string>} How the service writes an id that a button has otherwise: `007`, or a UUID in capitals. */
export const spellings = new Map();
let scheduled = 0;
let rushUntil = 0;

/** Once the page's own code has run, asks who the user is, and loads these and whatever else is due. @param {Iterable<Item>} batch */
export function loadSoon(batch = []) {
  for (const item of batch) due.add(item);
  if (document.readyState === 'loading') return;
  scheduled ||= setTimeout(async () => {
    scheduled = 0;
    const at = now();
    try {
      const jwt = await askForUser([...items.values()].map((item) => item.clicks[0]?.token));
      if (jwt) new Set([...items.values()].map((item) => item.service)).forEach((service) => takeOverFromVisitor(service, jwt));
      loadDue();
    } catch (error) {
      // The user is unknown: the counts show, and nobody's hearts.
      adopt('', at);
      loadDue(error);
    }
  });
}

const loadAfterRush = gathered(() => loadSoon(), RUSH_MILLIS / 2, 2 * RUSH_MILLIS);

/** For buttons that have come or changed. While they keep coming, as in a list that scrolls, it loads about once a second. */
export function loadNewcomers() {
  if (scheduled || document.readyState === 'loading' || performance.now() > rushUntil) loadSoon();
  else loadAfterRush();
  rushUntil = performance.now() + RUSH_MILLIS;
}

/** The pauses vary, so that the pages that one outage hit do not all return together. @param {Item[]} batch */
export function loadLater(batch) {
  const pause = Math.min(2 ** batch[0].tries, LONGEST_PAUSE_SECONDS) * (800 + 400 * Math.random());
  const timer = setTimeout(() => loadSoon(batch.filter((item) => item.timer === timer)), pause);
  batch.forEach((item) => Object.assign(item, { timer, tries: item.tries + 1 }));
}

/** It also forgets the items that nothing needs any more. @param {unknown} [tokenError] */
export function loadDue(tokenError) {
  /** @type {Map<string, Item[]>} */
  const batches = new Map();
  items.forEach((item, key) => {
    const group = `${item.url} ${item.user}`;
    const batch = batches.get(group) ?? [];
    batches.set(group, batch);
    if (!(item.buttons.size || item.pending.length || item.clicks.length || item.writes)) items.delete(key);
    else if (due.has(item) && !item.invalid) batch.push(item);
  });
  due.clear();
  batches.forEach((batch) => {
    while (batch.length) load(batch.splice(0, IDS_PER_REQUEST), tokenError);
  });
}

/** The visitor's likes become the user's, and after them the visitor's clicks that are still on their way. @param {string} service @param {string} jwt */
async function takeOverFromVisitor(service, jwt) {
  const ofService = () => [...items.values()].filter((item) => item.service === service);
  const clicks = ofService().filter((item) => isVisitor(item.jwt)).flatMap((item) => item.clicks.splice(0).map((click) => ({ item, click })));
  const wasSent = await claimFor(service, jwt);
  clicks.forEach(({ item, click }) => item.of(jwt).keep(click));
  if (wasSent || clicks.length) loadSoon(ofService());
}

/** @param {Item[]} batch of one type and user @param {unknown} tokenError */
async function load(batch, tokenError) {
  const at = now();
  const [{ service, url, jwt }] = batch;
  const ids = batch.map((item) => item.id);
  
  let anonymous = !jwt && !isOwnOrigin(url);
  try {
    const reply = await query(url, jwt, ids).catch((error) => {
      // With an expired token there are still counts to show.
      if (!jwt || error.status !== 401) throw error;
      if (isVisitor(jwt)) forget(service, jwt);
      anonymous = true;
      return query(url, '', ids);
    });
    const states = new Map(reply.items.map((state) => [state.bizId, state]));
    for (const item of batch) {
      const id = [item.id, item.id.toLowerCase(), item.id.replace(/^0+/, '')].find((id) => states.has(id)) ?? item.id;
      item.known.exclusive = !!reply.exclusive;
      if (item.knownAt < at) {
        item.read(/** @type {State} */ (states.get(id)), at, anonymous || reply.anonymous);
        if (!tokenError || item.clicks.length) item.settle(item.anonymous);
      }
      item.render();
      if (id !== item.id) {
        spellings.set(`${service} ${item.type} ${item.id}`, id);
        item.buttons.forEach((button) => button.update());
      }
    }
    if (tokenError) report(batch, tokenError, true);
  } catch (failure) {
    const error = /** @type {Failure} */ (failure);
    const invalid = error.code === 'invalid-id';
    // An id of the wrong kind must not fail the whole page, and long ids must get under a proxy's limit on the body.
    const apart = batch.filter((item, i) => (invalid ? kindOf(item.id) !== kindOf(ids[0]) : error.status === 413 && i % 2));
    if (apart.length) return [apart, batch.filter((item) => !apart.includes(item))].forEach((part) => load(part, tokenError));
    for (const item of batch) {
      item.invalid = invalid;
      // The heart may be that of a user whose cookie is gone.
      if (!jwt && item.knownAt < session.refreshedAt) item.known.mine = [];
      item.render();
    }
    report(batch, error, !isFinal(error));
  }
}

/** The page hears of the first failure in a row. @param {Item[]} batch @param {unknown} error @param {boolean} retrying */
function report(batch, error, retrying) {
  batch.filter((item) => !item.tries).forEach((item) => item.buttons.forEach((button) => button.teller()('like-failed', { error, retrying, during: 'load' })));
  if (retrying) loadLater(batch);
}
