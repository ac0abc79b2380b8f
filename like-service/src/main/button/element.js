// The element: it keeps itself tied to the item that its attributes and the current user name.
import { createFace } from './face.js';
import { historyOf } from './history.js';
import { Item } from './item.js';
import { followSoon } from './live.js';
import { items, loadDue, loadNewcomers, loadSoon, spellings } from './loading.js';
import { isOwnOrigin, signInNeeded } from './service.js';
import { Tally } from './tally.js';
import { now } from './time.js';
import { adopt, bindAll, buttons, hasLeft, jwtOf, session, userOf } from './user.js';
import { becomeVisitor, visitorOf } from './visitor.js';

/**
 * @import { Click } from './item.js'
 * @import { Failure } from './service.js'
 * @import { Token } from './user.js'
 */

const FLAGS = ['live', 'liked', 'disabled', 'page', 'visitor'];

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript ?? document.querySelector('script[src*="like-button.js"]'));
const home = script?.getAttribute('data-service-url') ?? new URL('.', script?.src || location.origin).href;

const viewport = new IntersectionObserver((entries) => entries.forEach(({ target, isIntersecting }) => {
  /** @type {LikeButton} */ (target).inView = isIntersecting;
  if (target.hasAttribute('live')) followSoon();
}));

/** One id for all the ways in which a page's address is written. */
function pageId() {
  const { pathname } = new URL(document.querySelector('link[rel~=canonical]')?.getAttribute('href') ?? location.href, document.baseURI);
  const path = pathname.replace(/\/(index\.html)?$/, '') || '/';
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export class LikeButton extends HTMLElement {
  static observedAttributes = ['biz-type', 'biz-id', 'reaction', 'token', 'service-url', 'label', 'lang', 'count', 'action', ...FLAGS];

  /** So that a disabled fieldset disables it. */
  static formAssociated = true;

  /** @returns {Token} For buttons without their own. */
  static get token() {
    return session.token;
  }

  static set token(token) {
    // Whose token a new function gives is not known until it has answered.
    if (token !== session.token) adopt('', now());
    session.token = token;
    bindAll();
    LikeButton.refresh();
  }

  /** Loads every button again, as after signing in or out. */
  static refresh() {
    session.refreshedAt = now();
    session.signedOut = false;
    items.forEach((item) => {
      item.anonymous = false;
      if (!item.jwt) item.pending.forEach((click) => item.hide(click));
    });
    loadSoon(items.values());
  }

  inView = false;
  #draw = createFace(this, () => this.#toggle());
  /** @type {Item | undefined} */
  #item;
  /** @type {Item | undefined} The item as long as it could be in a stream. */
  #followed;
  /** @type {Token} */
  #token;

  constructor() {
    super();
    // The click is not meant for a link or a card around the button.
    this.addEventListener('click', (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @returns {Token} */
  get token() {
    return this.#token ?? this.getAttribute('token');
  }

  set token(token) {
    this.removeAttribute('token');
    this.#token = token;
    this.update();
  }

  /** Whether it has been told that there is no user, and not just given no token. */
  get signedOut() {
    return this.#token === null || this.token === '' || this.hasAttribute('visitor');
  }

  /** Its reaction. */
  get gives() {
    return this.getAttribute('reaction')?.trim().toLowerCase() ?? '';
  }

  get #id() {
    return this.hasAttribute('page') ? pageId() : this.getAttribute('biz-id');
  }

  get #source() {
    return this.token || session.token;
  }

  get #service() {
    return (this.getAttribute('service-url') ?? home).replace(/\/$/, '');
  }

  get #takesVisitors() {
    return this.hasAttribute('visitor') && !this.hasAttribute('action');
  }

  get #jwt() {
    const token = this.#source;
    const ofUser = typeof token === 'function' ? session.jwt : token && !hasLeft(token) && token;
    return ofUser || (this.#takesVisitors ? visitorOf(this.#service) : '');
  }

  connectedCallback() {
    // A token that was set before this script ran hides the accessor.
    if (Object.hasOwn(this, 'token')) {
      const { token } = this;
      delete this.token;
      this.token = token;
    }
    viewport.observe(this);
    this.update();
  }

  disconnectedCallback() {
    viewport.unobserve(this);
    this.update();
  }

  formDisabledCallback() {
    this.render();
  }

  /** @param {string} name @param {string | null} _ @param {string | null} value */
  attributeChangedCallback(name, _, value) {
    if (name === 'token') this.#token = undefined;
    // Templates and Vue write a flag that is off in this way.
    if (value === 'false' && FLAGS.includes(name)) this.removeAttribute(name);
    this.update();
  }

  update() {
    this.bind();
    loadNewcomers();
  }

  /** Ties the button to the item that its attributes and the current user name. */
  bind() {
    const [old, service] = [this.#item, this.#service];
    const type = this.getAttribute('biz-type')?.trim().toLowerCase();
    const id = this.#id?.trim();
    this.#item = undefined;
    if (this.isConnected && type && id) {
      const item = this.#item = Item.of({ service, type, id: spellings.get(`${service} ${type} ${id}`) ?? id }, this.#jwt);
      // For another user the count stays, and the heart goes.
      if (old?.history === item.history && !item.known.counts.size) {
        Object.assign(item.known, old.known, { mine: [] });
        item.streamed = old.streamed;
      }
      item.buttons.add(this);
      buttons.add(this);
    } else buttons.delete(this);
    if (old !== this.#item) old?.buttons.delete(this);
    this.render();
  }

  render() {
    const item = this.#item;
    const isLoaded = !!item?.known.counts.size;
    const { liked, count } = this.#shown();
    // An item that has loaded without this count belongs to a type that lacks the reaction.
    this.#draw(liked, count, !item || item.invalid || item.known.locked || this.matches(':disabled') || (isLoaded && count === undefined));
    const followed = isLoaded && this.hasAttribute('live') ? item : undefined;
    if (followed !== this.#followed) followSoon();
    this.#followed = followed;
  }

  /** @returns {Click['tell']} It sends events about the item that the button has now, whatever becomes of the button. */
  teller() {
    const about = { bizType: this.getAttribute('biz-type'), bizId: this.#id, reaction: this.getAttribute('reaction') ?? undefined };
    return (name, detail) => (this.isConnected ? this : document)
      .dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, detail: { ...about, ...detail } }));
  }

  /** Until the service has answered, the attributes speak for it. */
  #shown() {
    const [item, reaction] = [this.#item, this.gives];
    if (item?.known.counts.size) return item.known.after(reaction, item.pending);
    const rendered = new Tally();
    const count = Number(this.getAttribute('count') || NaN);
    if (count >= 0) rendered.counts.set(reaction, count);
    if (this.hasAttribute('liked')) rendered.mine.push(reaction);
    return rendered.after(reaction, item?.pending ?? []);
  }

  async #toggle() {
    const liked = !this.#shown().liked;
    this.bind();
    const [shown, token, tell] = [/** @type {Item} */ (this.#item), this.#source, this.teller()];
    const url = this.getAttribute('action');
    const action = url ? { url, bizType: this.getAttribute('biz-type') } : undefined;
    let item = shown;
    /** @type {Click} The page hears nothing of a user who has gone. */
    const click = {
      reaction: this.gives, liked, token, action, at: now(historyOf(shown.history).at(-1)?.at),
      tell: (name, detail) => item.user === userOf(this.#jwt) && tell(name, detail),
    };
    const mayHaveCookie = action || isOwnOrigin(shown.url);
    // The heart does not light for someone who is known to be signed out.
    const isHopeful = shown.jwt || action || this.#takesVisitors || (typeof token === 'function' ? !session.signedOut : mayHaveCookie && !shown.anonymous);
    if (isHopeful) shown.show(click);
    try {
      const ofUser = await jwtOf(token);
      // The token may be that of whoever clicked, or of whoever came next.
      if (ofUser && userOf(ofUser) !== shown.user && (click.at < session.refreshedAt || token !== this.#source)) {
        throw new Error('The user changed');
      }
      const jwt = ofUser || (this.#takesVisitors ? await becomeVisitor(shown.service) : '');
      if (!jwt && !mayHaveCookie) throw signInNeeded();
      const isOverruled = isHopeful && !shown.pending.includes(click);
      item = shown.of(jwt);
      if (item !== shown) shown.hide(click);
      if (!isOverruled) {
        if (jwt && !item.pending.includes(click)) item.show(click);
        item.keep(click);
        item.write(click);
      }
    } catch (error) {
      shown.hide(click);
      tell(/** @type {Failure} */ (error)?.code === 'unauthenticated' ? 'like-sign-in-needed' : 'like-failed', { error, retrying: false, during: 'click' });
    }
    loadDue();
  }
}
