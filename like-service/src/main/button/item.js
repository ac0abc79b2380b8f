// Gets a user's clicks to the service.
//
// Every click is sent at once, while it is certain whose it is. Writes can therefore overlap, and one that got no answer
// can land at any time. After either, the item is loaded again, and the last click on any of the site's pages is repeated
// until the service agrees.
import { historyKey, historyOf, record } from './history.js';
import { ECHO_MILLIS, KEPT_MILLIS, LATE_MILLIS } from './limits.js';
import { due, items, loadLater, loadSoon } from './loading.js';
import { isFinal, setLiked } from './service.js';
import { Tally } from './tally.js';
import { now } from './time.js';
import { meet, personOf, session, tokenOf } from './user.js';
import { forget, isVisitor } from './visitor.js';

/**
 * @import { Action, Failure, State } from './service.js'
 * @import { Choice } from './tally.js'
 * @import { Token } from './user.js'
 * @typedef {Choice & { at: number, token?: Token, action?: Action, tell(name: string, detail: object): void, confirmed?: boolean,
 *   failed?: boolean, sure?: boolean }} Click It is `sure` once a write of it has been answered with none beside it.
 */

/** One item as one user sees it, shared by all its buttons. It outlives them until the clicks have arrived. */
export class Item {
  /** @type {Set<import('./element.js').LikeButton>} */
  buttons = new Set();
  /** What the service said last. A load from before `knownAt` is out of date, as is a write from before `repliedAt`. */
  known = new Tally();
  knownAt = 0;
  #repliedAt = 0;
  /** @type {Click[]} The clicks that show on top of `known`, until they are answered or fail. */
  pending = [];
  /** @type {Click[]} The clicks that may have to be repeated, oldest first. */
  clicks = [];
  /** @type {Click[]} The clicks whose writes got no answer, and until what time those may still land. */
  #lost = [];
  #lostUntil = 0;
  /** How many writes are under way, and when the last one began. */
  writes = 0;
  #sentAt = 0;
  /** How often it has been put off, and the timer that loads it next. */
  tries = 0;
  timer = 0;
  /** Whether the service has refused the id, and whether it saw no user in the last load. */
  invalid = false;
  anonymous = false;
  
  /** @type {Tally | undefined} What the open stream said last. */
  streamed;
  /** When the stream last set the counts, until what time it is ignored, and the timer that compares it with other answers. */
  #heardAt = 0;
  #deafUntil = 0;
  #comparison = 0;

  /** @param {string} service @param {string} type @param {string} id @param {string} user */
  constructor(service, type, id, user) {
    this.service = service;
    this.type = type;
    this.url = `${service}/api/v1/likes/${encodeURIComponent(type)}`;
    this.id = id;
    this.user = user;
    this.history = historyKey(this.url, id);
  }

  /** @param {{ service: string, type: string, id: string }} what @param {string} jwt */
  static of({ service, type, id }, jwt) {
    const user = meet(jwt);
    const key = `${service} ${type} ${id}\n${user}`;
    const item = items.get(key) ?? new Item(service, type, id, user);
    items.set(key, item);
    // A renewed token may show the hearts that an expired one could not.
    if (!item.buttons.size || (jwt && item.anonymous)) due.add(item);
    return item;
  }

  get jwt() {
    return tokenOf(this.user);
  }

  render() {
    this.buttons.forEach((button) => button.render());
  }

  /** The same item for another user. @param {string} jwt @returns {Item} */
  of(jwt) {
    return Item.of(this, jwt);
  }

  /** Takes the reply of a load that began then. @param {State} state @param {number} at @param {boolean} anonymous */
  read(state, at, anonymous) {
    const buttons = [...this.buttons];
    // An event that came meanwhile may be newer than this reply.
    if (this.#heardAt < at) this.known.readCounts(state);
    // If only the site knows its user, the hearts are those that it has rendered, or that its route has replied with.
    if (!anonymous || !buttons.some((button) => button.hasAttribute('action'))) this.known.readMine(state);
    else if (!this.#repliedAt) this.known.mine = buttons.filter((button) => button.hasAttribute('liked')).map((button) => this.known.nameOf(button.gives));
    this.known.locked = !!state.locked;
    this.anonymous = anonymous;
    this.knownAt = at;
    this.timer = 0;
    this.#compareSoon();
  }

  /** Takes counts from the stream. Around a click nobody can tell whether they include it, so they are put aside. @param {State} state */
  hear(state) {
    (this.streamed = new Tally()).readCounts(state);
    if (this.#isDeaf) return this.#compareSoon();
    this.known.readCounts(state);
    this.#heardAt = now();
    this.render();
  }

  /** The stream tells only of what differs from its own last word. So any other count must come to agree with that, or is loaded again. */
  #compareSoon() {
    clearTimeout(this.#comparison);
    if (!this.streamed) return;
    this.#comparison = setTimeout(() => {
      if (this.#isDeaf) this.#compareSoon();
      else if (this.streamed && `${[...this.streamed.counts]}` !== `${[...this.known.counts]}`) loadSoon([this]);
    }, ECHO_MILLIS / 2);
  }

  /** @param {Click} click */
  show(click) {
    // A load that is under way may include this click. Its heart must then come with its own counts.
    this.#heardAt = 0;
    this.pending.push(click);
    this.render();
  }

  /** Stops showing a click, and those that it has overruled. @param {Click} click */
  hide(click) {
    this.pending = this.#without(click, this.pending);
    this.render();
  }

  /** Makes a click this user's, to be repeated until the service agrees. @param {Click} click */
  keep(click) {
    this.clicks = [...this.clicks, click].sort((a, b) => a.at - b.at);
    this.tries = 0;
  }

  /** @param {Click} click */
  async write(click) {
    const at = this.#sentAt = now();
    const alone = !this.writes++;
    const jwt = this.jwt;
    /** @type {Failure | undefined} */
    let error;
    this.#record(click, at);
    const reply = await setLiked(this.url, jwt, this.id, click).catch((failure) => void (error = failure));
    this.writes--;
    this.knownAt = now();
    this.#deafUntil = performance.now() + ECHO_MILLIS;
    const isNewest = reply && at > this.#repliedAt && this.#isSameUser(click);
    if (isNewest) {
      this.known.readCounts(reply);
      this.known.readMine(reply);
      this.#repliedAt = at;
    }
    click.sure = !!reply && alone && at === this.#sentAt;
    this.hide(click);
    this.#compareSoon();
    if (error) return this.#fail(click, error, jwt);
    if (!this.#lost.includes(click)) this.#record(click, 0);
    this.#confirm(click);
    if (isNewest && alone && this.clicks.length === 1) this.settle();
    else loadSoon([this]);
  }

  /** Holds what the service has just said against the clicks. @param {boolean} [blind] it did not say what this user holds */
  settle(blind) {
    if (this.writes) return;
    const late = this.heedOthers();
    const clicks = this.clicks;
    const undone = blind
      ? clicks.filter((click) => this.stands(click) && !click.sure)
      : this.known.differing(clicks, []).map((name) => this.known.decider(name, clicks));
    const repeat = clicks.find((click) => undone.includes(click));
    this.#lostUntil = Math.min(this.#lostUntil, Date.now() + LATE_MILLIS);
    if (Date.now() > this.#lostUntil) this.#lost = [];
    if (repeat) {
      // The user has seen it confirmed, so the heart does not flicker while it is put right.
      if (repeat.confirmed) this.pending.unshift(repeat);
      return void this.write(repeat);
    }
    clicks.forEach((click) => this.#confirm(click));
    if (clicks.length && [...this.#lost, ...late].some((click) => this.known.differing(clicks, [...clicks, click]).length)) return loadLater([this]);
    this.clicks = [];
    this.tries = 0;
  }

  /**
   * The user's later clicks on other pages join those of this one. Without a token they may be another user's, and
   * only end them. Returns the user's clicks there whose writes may still land.
   */
  heedOthers() {
    const person = personOf(this.jwt);
    const others = historyOf(this.history).filter((entry) => !this.clicks.some((click) => click.at === entry.at));
    this.clicks = this.clicks.filter((click) => this.#isSameUser(click) && click.at > Date.now() - KEPT_MILLIS
      && (person || !others.some((entry) => entry.at > click.at)));
    const [first] = this.clicks;
    const own = others.filter((entry) => first && entry.person === person);
    own.filter((entry) => entry.at > first.at).forEach((entry) => this.keep({ ...first, ...entry, tell() {}, confirmed: true, sure: false }));
    return own.filter((entry) => entry.sentAt > Date.now() - LATE_MILLIS);
  }

  /** Whether no later click has overruled this one. @param {Click} click */
  stands(click) {
    return this.known.decider(click.reaction, this.clicks) === click;
  }

  get #isDeaf() {
    return this.pending.length || this.writes || performance.now() < this.#deafUntil;
  }

  /** @param {Click} click @param {number} sentAt */
  #record({ at, reaction, liked }, sentAt) {
    record(this.history, at, { at, reaction, liked, person: personOf(this.jwt), sentAt });
  }

  /** The clicks but this one, and but the earlier ones that it overrules. @param {Click} click @param {Click[]} clicks */
  #without(click, clicks) {
    return clicks.filter((other) => other.at > click.at || !this.known.decider(other.reaction, [click]));
  }

  /** Without a token the browser sends whatever cookie it has now, which may be another user's. @param {Click} click */
  #isSameUser(click) {
    return !!(this.jwt && !click.action) || click.at > Math.max(session.refreshedAt, session.leftAt);
  }

  /** @param {Click} click */
  #confirm(click) {
    if (click.confirmed || !this.stands(click)) return;
    click.confirmed = true;
    this.tries = 0;
    click.tell('like-changed', this.known.after(click.reaction, [click]));
  }

  /** @param {Click} click @param {Failure} error @param {string} jwt */
  #fail(click, error, jwt) {
    if (error.status === 401 && isVisitor(jwt)) forget(this.service, jwt);
    const retrying = !isFinal(error) && this.#isSameUser(click);
    const isNews = this.stands(click) && !click.confirmed && !(retrying && click.failed);
    click.failed = true;
    if (!(error.status < 500)) {
      if (!this.#lost.includes(click)) this.#lost.push(click);
      this.#lostUntil = Infinity;
    }
    if (isFinal(error)) {
      this.clicks = this.#without(click, this.clicks);
      record(this.history, click.at);
      loadSoon([this]);
    } else loadLater([this]);
    if (isNews) click.tell(error.status === 401 ? 'like-sign-in-needed' : 'like-failed', { error, retrying, during: 'click' });
  }
}
