// Each item's latest clicks on all of the site's pages, so that no page repeats a click that a later one has overruled.
import { CLICKS_KEPT, KEPT_MILLIS } from './limits.js';
import { digest, keys, read, write } from './shared.js';

/**
 * @typedef {{ at: number, reaction: string, liked: boolean, person: string, sentAt: number }} Entry
 * `sentAt` is 0 once every write of that click has been answered.
 */

/** @param {string} url @param {string} id */
export const historyKey = (url, id) => `clicks ${digest(`${url} ${id}`)}`;

/** Oldest first. @param {string} key @returns {Entry[]} */
export const historyOf = (key) => read(key) ?? [];

/** Replaces the click of that moment, or without an entry forgets it. @param {string} key @param {number} at @param {Entry} [entry] */
export function record(key, at, entry) {
  const entries = historyOf(key).filter((other) => other.at !== at).concat(entry ?? []);
  write(key, entries.length && entries.sort((a, b) => a.at - b.at).slice(-CLICKS_KEPT));
}

export function forgetOldClicks() {
  keys().filter((key) => /^clicks/.test(key) && historyOf(key).every(({ at }) => at < Date.now() - KEPT_MILLIS)).forEach((key) => write(key));
}
