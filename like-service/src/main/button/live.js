// Keeps live buttons' counts moving while the page is visible: by one stream for each type, or else by loading them again and again.
//
// Over HTTP/1.1 a browser has six connections to a host, for all its windows. So only one of the site's pages has streams,
// the one that the user has turned to last, and it has three at most. That leaves the rest to clicks.
import { BETWEEN_LOADS_MILLIS, IDS_PER_STREAM, LONGEST_ID_LIST, MOST_STREAMS } from './limits.js';
import { items, loadSoon } from './loading.js';
import { read, write } from './shared.js';
import { gathered } from './time.js';

/**
 * @import { Item } from './item.js'
 * @typedef {{ ids: string[], source: EventSource, tries: number, paused?: boolean }} Stream
 */

const PAGE = Math.random();

/** @type {Map<string, Stream>} By the url of their type. */
const streams = new Map();
/** Whether the user has turned to this page since it last took the streams. */
let isTurnedTo = true;
let loader = 0;

/** Buttons that come and go in a rush cost one new connection, or none. */
export const followSoon = gathered(follow, 400, 5000);

/** Closes every stream at once. Those that are wanted open again, without their pauses. */
export function followAfresh() {
  [...streams.keys()].forEach(leave);
  turnTo();
  if (document.hidden) follow();
}

export function turnTo() {
  isTurnedTo = true;
  followSoon();
}

/** A page that has crashed keeps the streams until the user turns to another. @param {Item[]} live */
function hasStreams(live) {
  const page = read('streams');
  if (live.length && (isTurnedTo || !page)) write('streams', PAGE);
  if (!live.length && page === PAGE) write('streams');
  isTurnedTo &&= !live.length;
  return read('streams') === PAGE;
}

/** @param {string} url */
function leave(url) {
  close(url);
  streams.delete(url);
}

/** @param {string} url */
function close(url) {
  streams.get(url)?.source.close();
  items.forEach((item) => item.url === url && (item.streamed = undefined));
}

/** @param {Item} item */
const isInView = (item) => [...item.buttons].some((button) => button.inView);

/** Those in view come first. An item must have loaded, as one id that the service refuses would fail the stream. */
function liveItems() {
  const live = [...items.values()].filter((item) => !document.hidden && item.known.counts.size && [...item.buttons].some((button) => button.hasAttribute('live')));
  return [...new Set([...live.filter(isInView), ...live])];
}

/** As many of their ids as a stream can take. @param {Item[]} live of one type */
function idsFor(live) {
  let length = -1;
  return [...new Set(live.map((item) => item.id))].filter((id, i) => i < IDS_PER_STREAM && (length += encodeURIComponent(id).length + 1) <= LONGEST_ID_LIST);
}

/** A stream stays as it is while it has all live ids; or, if those are too many, all that are in view. */
export function follow() {
  const live = liveItems().filter((item) => !item.id.includes(','));
  const urls = hasStreams(live) ? [...new Set(live.map((item) => item.url))].slice(0, MOST_STREAMS) : [];
  [...streams.keys()].filter((url) => !urls.includes(url)).forEach(leave);
  for (const url of urls) {
    const ofType = live.filter((item) => item.url === url);
    const ids = idsFor(ofType);
    const needed = ofType.every((item) => ids.includes(item.id)) ? ids : idsFor(ofType.filter(isInView));
    const stream = streams.get(url);
    if (stream?.paused || (stream?.ids.length && needed.every((id) => stream.ids.includes(id)))) continue;
    close(url);
    streams.set(url, connect(url, ids, stream?.tries ?? 0));
  }
  loader ||= setInterval(loadTheRest, BETWEEN_LOADS_MILLIS);
}

/** An item that is waiting for its next try keeps its own pause, as does a stream that has failed. */
function loadTheRest() {
  const rest = liveItems().filter((item) => isInView(item) && !item.tries && !streams.get(item.url)?.ids.includes(item.id));
  if (rest.length) loadSoon(rest);
}

/** @param {string} url @param {string[]} ids @param {number} tries how many have failed in a row */
function connect(url, ids, tries) {
  const source = new EventSource(`${url.replace(/likes(?=\/[^/]*$)/, 'live')}?bizIds=${ids.map(encodeURIComponent)}`);
  /** @type {Stream} */
  const stream = { ids, source, tries };
  source.addEventListener('counts', (event) => {
    /** @type {{ items: import('./service.js').State[] }} */
    const reply = JSON.parse(event.data);
    const states = new Map(reply.items.map((state) => [state.bizId, state]));
    stream.tries = 0;
    items.forEach((item) => {
      const state = item.url === url && states.get(item.id);
      if (state) item.hear(state);
    });
  });
  // Left to itself, an EventSource gives up after a 503, and otherwise returns together with those of all other pages.
  source.addEventListener('error', () => {
    close(url);
    stream.paused = true;
    setTimeout(() => {
      stream.paused = false;
      stream.ids = [];
      follow();
    }, Math.min(2 ** stream.tries++, 20) * (1000 + 2000 * Math.random()));
  });
  return stream;
}
