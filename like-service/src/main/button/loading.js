// Loads items in as few requests as it can, and again after growing pauses if that fails.
import { isFinal, kindOf, query } from './service.js';
import { adopt, buttons, jwtOf, now, session } from './user.js';

/**
 * @import { Item } from './item.js'
 * @import { Failure, State } from './service.js'
 */

const IDS_PER_REQUEST = 1000;
const LONGEST_PAUSE_SECONDS = 30;

/** @type {Map<string, Item>} */
export const items = new Map();
/** @type {Set<Item>} */
export const due = new Set();
/** @type {Map<string, string>} How the service writes an id that a button has otherwise: `007`, or a UUID in capitals. */
export const spellings = new Map();
let scheduled = 0;

/** Once the page's own code has run, asks who the user is, and loads these and whatever else is due. @param {Iterable<Item>} batch */
export function loadSoon(batch = []) {
  for (const item of batch) due.add(item);
  if (document.readyState === 'loading') return;
  scheduled ||= setTimeout(async () => {
    scheduled = 0;
    const at = now();
    try {
      await jwtOf([...buttons].map((button) => button.token || session.token).find((token) => typeof token === 'function'));
      loadDue();
    } catch (error) {
      // The user is unknown: the counts show, and nobody's hearts.
      adopt('', at);
      loadDue(error);
    }
  });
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
    const group = `${item.url} ${item.jwt}`;
    const batch = batches.get(group) ?? [];
    batches.set(group, batch);
    if (!(item.buttons.size || item.wishes.length || item.clicks.length || item.writes)) items.delete(key);
    else if (due.has(item) && !item.invalid) batch.push(item);
  });
  due.clear();
  batches.forEach((batch) => {
    while (batch.length) load(batch.splice(0, IDS_PER_REQUEST), tokenError);
  });
}

/** @param {Item[]} batch of one type and token @param {unknown} tokenError */
async function load(batch, tokenError) {
  const at = now();
  const [{ url, jwt }] = batch;
  const ids = batch.map((item) => item.id);
  let anonymous = false;
  try {
    const reply = await query(url, jwt, ids).catch((error) => {
      // With an expired token there are still counts to show.
      anonymous = !!jwt && error.status === 401;
      return anonymous ? query(url, '', ids) : Promise.reject(error);
    });
    const states = new Map(reply.items.map((state) => [state.bizId, state]));
    for (const item of batch) {
      const id = [item.id, item.id.toLowerCase(), item.id.replace(/^0+/, '')].find((id) => states.has(id)) ?? item.id;
      item.known.exclusive = !!reply.exclusive;
      if (item.knownAt < at) {
        const state = /** @type {State} */ (states.get(id));
        // An event that came meanwhile may be newer than this reply. If it is older, another event follows.
        if (item.heardAt < at) item.known.readCounts(state);
        item.known.readMine(state);
        item.knownAt = at;
        item.timer = 0;
        if (!tokenError || item.clicks.length) item.settle(anonymous);
      }
      item.render();
      if (id !== item.id) {
        spellings.set(`${url} ${item.id}`, id);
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
