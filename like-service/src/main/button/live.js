// Keeps one stream of counts open for each type that has live buttons, while the page is visible.
import { items } from './loading.js';

/** @typedef {{ ids: string[], source: EventSource, tries: number, paused?: boolean }} Stream */

const IDS_PER_STREAM = 200;
/** Many proxies take 8 KB for the address and the headers together. */
const LONGEST_ID_LIST = 6000;
/** Buttons that come and go within this time cost one new connection, or none. */
const GATHER_MILLIS = 250;

/** @type {Map<string, Stream>} By the url of their type. */
const streams = new Map();
let gathering = 0;

export function followSoon() {
  gathering ||= setTimeout(() => {
    gathering = 0;
    follow();
  }, GATHER_MILLIS);
}

/** Closes every stream at once. Those that are wanted open again, without their pauses. */
export function followAfresh() {
  streams.forEach((stream) => stream.source.close());
  streams.clear();
  followSoon();
}

/** The encoded ids of each type's live items. An item must have loaded, as one id that the service refuses would fail the stream. */
function wantedIds() {
  /** @type {Map<string, string[]>} */
  const wanted = new Map();
  items.forEach((item) => {
    if (document.hidden || !item.known.counts.size || item.id.includes(',') || ![...item.buttons].some((button) => button.hasAttribute('live'))) return;
    const ids = [...new Set([...wanted.get(item.url) ?? [], encodeURIComponent(item.id)])];
    if (ids.length <= IDS_PER_STREAM && `${ids}`.length <= LONGEST_ID_LIST) wanted.set(item.url, ids);
  });
  return wanted;
}

/** A stream that has more ids than are wanted stays as it is. */
function follow() {
  const wanted = wantedIds();
  streams.forEach((stream, url) => {
    if (wanted.has(url)) return;
    stream.source.close();
    streams.delete(url);
  });
  wanted.forEach((ids, url) => {
    const stream = streams.get(url);
    if (stream?.paused || ids.every((id) => stream?.ids.includes(id))) return;
    stream?.source.close();
    streams.set(url, connect(url, ids, stream?.tries ?? 0));
  });
}

/** @param {string} url @param {string[]} ids @param {number} tries how many have failed in a row */
function connect(url, ids, tries) {
  const source = new EventSource(`${url.replace(/likes(?=\/[^/]*$)/, 'live')}?bizIds=${ids}`);
  /** @type {Stream} */
  const stream = { ids, source, tries };
  source.addEventListener('counts', (event) => {
    /** @type {{ items: import('./service.js').State[] }} */
    const reply = JSON.parse(event.data);
    const states = new Map(reply.items.map((state) => [state.bizId, state]));
    stream.tries = 0;
    items.forEach((item) => item.url === url && states.has(item.id) && item.hear(states.get(item.id)));
  });
  // Left to itself, an EventSource gives up after a 503, and otherwise returns together with those of all other pages.
  source.addEventListener('error', () => {
    source.close();
    stream.paused = true;
    setTimeout(() => {
      stream.paused = false;
      stream.ids = [];
      follow();
    }, Math.min(2 ** stream.tries++, 20) * (1000 + 2000 * Math.random()));
  });
  return stream;
}
