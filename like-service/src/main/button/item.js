// Gets a user's clicks to the service.
//
// Every click is sent at once, while it is certain whose it is. Writes can therefore overlap, and one that got no answer
// can land at any time. After either, the item is loaded again, and clicks are repeated until the service agrees.
import { due, items, loadLater, loadSoon } from './loading.js';
import { isFinal, setLiked } from './service.js';
import { Tally } from './tally.js';
import { now, session, userOf } from './user.js';

/**
 * @import { Failure, State } from './service.js'
 * @typedef {{ reaction: string, liked: boolean, at: number, tell(name: string, detail: object): void, confirmed?: boolean, failed?: boolean }} Click
 */

/** How long a write without an answer is still expected, counted from when the service answers again. */
const LATE_MILLIS = 60_000;
/** How long after a write's reply the stream may still bring a count from before that write. The service takes up to a second. */
const ECHO_MILLIS = 2000;

/** One item as one user sees it, shared by all its buttons. It outlives them until the clicks have arrived. */
export class Item {
  /** @type {Set<import('./element.js').LikeButton>} */
  buttons = new Set();
  /** What the service said last. A load from before `knownAt` is out of date, as is a write from before `repliedAt`. */
  known = new Tally();
  knownAt = 0;
  repliedAt = 0;
  /** @type {Click[]} The clicks that show on top of `known`, until they are answered or fail. */
  wishes = [];
  /** @type {Click[]} The clicks that may have to be repeated, oldest first. */
  clicks = [];
  /** @type {Click[]} The clicks whose writes got no answer, and until what time those may still land. */
  lost = [];
  lostUntil = 0;
  /** How many writes are under way. */
  writes = 0;
  /** How often it has been put off, and the timer that loads it next. */
  tries = 0;
  timer = 0;
  /** Whether the service has refused the id. */
  invalid = false;
  /** When the stream last set the counts, until what time it is ignored, and the timer that makes up for an ignored event. */
  heardAt = 0;
  deafUntil = 0;
  missed = 0;

  /** @param {string} url of the type @param {string} id @param {string} jwt the user's latest */
  constructor(url, id, jwt) {
    this.url = url;
    this.id = id;
    this.jwt = jwt;
    this.user = userOf(jwt);
  }

  /** @param {string} url @param {string} id @param {string} jwt */
  static of(url, id, jwt) {
    const key = JSON.stringify([url, id, userOf(jwt)]);
    const item = items.get(key) ?? new Item(url, id, jwt);
    items.set(key, item);
    if (!item.buttons.size || item.jwt !== jwt) due.add(item);
    item.jwt = jwt;
    return item;
  }

  render() {
    this.buttons.forEach((button) => button.render());
  }

  /**
   * Takes counts from the stream. Around a click nobody can tell whether they include it, so they are ignored. The item is
   * then loaded once the click is over, unless a later event comes first.
   * @param {State} [state]
   */
  hear(state) {
    clearTimeout(this.missed);
    if (this.wishes.length || this.writes || performance.now() < this.deafUntil) {
      this.missed = setTimeout(() => this.hear(), ECHO_MILLIS / 2);
    } else if (state) {
      this.known.readCounts(state);
      this.heardAt = now();
      this.render();
    } else loadSoon([this]);
  }

  /** @param {Click} click */
  show(click) {
    // A load that is under way may include this click. Its heart must then come with its own counts.
    this.heardAt = 0;
    this.wishes.push(click);
    this.render();
  }

  /** Stops showing a click, and those that it has overruled. @param {Click} click */
  hide(click) {
    this.wishes = this.#without(click, this.wishes);
    this.render();
  }

  /** Takes a click that has got its token, unless a later one has overruled it meanwhile. @param {Click} click */
  take(click) {
    if (!this.wishes.includes(click)) return;
    this.clicks = [...this.clicks, click].sort((a, b) => a.at - b.at);
    this.tries = 0;
    this.write(click);
  }

  /** @param {Click} click */
  async write(click) {
    const at = now();
    const alone = !this.writes++;
    /** @type {Failure | undefined} */
    let error;
    const reply = await setLiked(this.url, this.jwt, this.id, click).catch((failure) => void (error = failure));
    this.writes--;
    this.knownAt = now();
    this.deafUntil = performance.now() + ECHO_MILLIS;
    const isNewest = reply && at > this.repliedAt && this.#isSameUser(click);
    if (isNewest) {
      this.known.readCounts(reply);
      this.known.readMine(reply);
      this.repliedAt = at;
    }
    this.hide(click);
    if (error) return this.#fail(click, error);
    this.#confirm(click);
    if (isNewest && alone && this.clicks.length === 1) this.settle();
    else loadSoon([this]);
  }

  /** Holds what the service has just said against the clicks. @param {boolean} [anonymous] it refused the token */
  settle(anonymous) {
    if (this.writes) return;
    const clicks = this.clicks = this.clicks.filter((click) => this.#isSameUser(click));
    const undone = this.known.differing(clicks, []).map((name) => this.known.decider(name, clicks));
    const repeat = anonymous ? clicks.at(-1) : clicks.find((click) => undone.includes(click));
    this.lostUntil = Math.min(this.lostUntil, Date.now() + LATE_MILLIS);
    if (Date.now() > this.lostUntil) this.lost = [];
    if (repeat) {
      // The user has seen it confirmed, so the heart does not flicker while it is put right.
      if (repeat.confirmed) this.wishes.unshift(repeat);
      return void this.write(repeat);
    }
    clicks.forEach((click) => this.#confirm(click));
    if (clicks.length && this.lost.some((click) => this.known.differing(clicks, [...clicks, click]).length)) return loadLater([this]);
    this.clicks = [];
    this.tries = 0;
  }

  /** Whether no later click has overruled this one. @param {Click} click */
  stands(click) {
    return this.known.decider(click.reaction, this.clicks) === click;
  }

  /** The clicks but this one, and but the earlier ones that it overrules. @param {Click} click @param {Click[]} clicks */
  #without(click, clicks) {
    return clicks.filter((other) => other.at > click.at || !this.known.decider(other.reaction, [click]));
  }

  /** Without a token the browser sends whatever cookie it has now, which may be another user's. @param {Click} click */
  #isSameUser(click) {
    return !!this.jwt || click.at > Math.max(session.refreshedAt, session.leftAt);
  }

  /** @param {Click} click */
  #confirm(click) {
    if (click.confirmed || !this.stands(click)) return;
    click.confirmed = true;
    this.tries = 0;
    click.tell('like-changed', this.known.after(click.reaction, [click]));
  }

  /** @param {Click} click @param {Failure} error */
  #fail(click, error) {
    const retrying = !isFinal(error) && this.#isSameUser(click);
    const isNews = this.stands(click) && !click.confirmed && !(retrying && click.failed);
    click.failed = true;
    if (!(error.status < 500)) {
      this.lost = [...new Set([...this.lost, click])];
      this.lostUntil = Infinity;
    }
    if (isFinal(error)) {
      this.clicks = this.#without(click, this.clicks);
      loadSoon([this]);
    } else loadLater([this]);
    if (isNews) click.tell(error.status === 401 ? 'like-sign-in-needed' : 'like-failed', { error, retrying, during: 'click' });
  }
}
