// The element: it keeps itself tied to the item that its attributes and the current user name.
import { createFace } from './face.js';
import { Item } from './item.js';
import { followSoon } from './live.js';
import { items, loadDue, loadSoon, spellings } from './loading.js';
import { adopt, buttons, jwtOf, now, session, userOf } from './user.js';

/**
 * @import { Click } from './item.js'
 * @import { Token } from './user.js'
 */

const script = document.currentScript ?? document.querySelector('script[src*="like-button.js"]');
const home = new URL('.', script instanceof HTMLScriptElement ? script.src : location.origin).href;

export class LikeButton extends HTMLElement {
  static observedAttributes = ['biz-type', 'biz-id', 'reaction', 'token', 'service-url', 'label', 'lang', 'live'];

  /** @returns {Token} For buttons without their own. */
  static get token() {
    return session.token;
  }

  static set token(token) {
    // Whose token a new function gives is not known until it has answered.
    if (token !== session.token) adopt('', now());
    session.token = token;
    buttons.forEach((button) => button.bind());
    LikeButton.refresh();
  }

  /** Loads every button again, as after signing in or out. */
  static refresh() {
    session.refreshedAt = now();
    items.forEach((item) => item.jwt || item.wishes.forEach((click) => item.hide(click)));
    loadSoon(items.values());
  }

  #draw = createFace(this, () => this.#toggle());
  /** @type {Item | undefined} */
  #item;
  /** @type {Token} */
  #token;

  constructor() {
    super();
    // The click is not meant for a link or a card around the button.
    this.addEventListener('click', (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
    // A token that was set before this script ran would hide the accessor.
    if (Object.hasOwn(this, 'token')) {
      this.#token = this.token;
      Reflect.deleteProperty(this, 'token');
    }
  }

  /** @returns {Token} */
  get token() {
    return this.#token ?? this.getAttribute('token');
  }

  set token(token) {
    this.#token = token;
    // Until this script has run, frameworks set the attribute. That first token must not outlive a sign-out.
    this.removeAttribute('token');
    this.update();
  }

  get #source() {
    return this.token || session.token;
  }

  get #jwt() {
    const token = this.#source;
    return typeof token === 'function' ? session.jwt : token || '';
  }

  get #reaction() {
    return this.getAttribute('reaction')?.trim().toLowerCase() ?? '';
  }

  connectedCallback() {
    this.update();
  }

  disconnectedCallback() {
    this.update();
  }

  attributeChangedCallback() {
    this.update();
  }

  update() {
    this.bind();
    loadSoon();
  }

  /** Ties the button to the item that its attributes and the current user name. */
  bind() {
    const old = this.#item;
    const type = this.getAttribute('biz-type')?.trim().toLowerCase();
    const id = this.getAttribute('biz-id')?.trim();
    this.#item = undefined;
    if (this.isConnected && type && id) {
      const url = `${(this.getAttribute('service-url') ?? home).replace(/\/$/, '')}/api/v1/likes/${encodeURIComponent(type)}`;
      const item = this.#item = Item.of(url, spellings.get(`${url} ${id}`) ?? id, this.#jwt);
      // For another user the count stays, and the heart goes.
      if (old?.url === url && old.id === item.id && !item.known.counts.size) Object.assign(item.known, old.known, { mine: [] });
      item.buttons.add(this);
      buttons.add(this);
    } else buttons.delete(this);
    if (old !== this.#item) old?.buttons.delete(this);
    this.render();
  }

  render() {
    const item = this.#item;
    const { liked = false, count } = item?.known.after(this.#reaction, item.wishes) ?? {};
    // An item that has loaded without this count belongs to a type that lacks the reaction.
    this.#draw(liked, count, !item || item.invalid || (item.known.counts.size > 0 && count === undefined));
    followSoon();
  }

  /** @returns {Click['tell']} It sends events about the item that the button has now, whatever becomes of the button. */
  teller() {
    const about = { bizType: this.getAttribute('biz-type'), bizId: this.getAttribute('biz-id'), reaction: this.getAttribute('reaction') ?? undefined };
    return (name, detail) => (this.isConnected ? this : document)
      .dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, detail: { ...about, ...detail } }));
  }

  async #toggle() {
    const shown = /** @type {Item} */ (this.#item);
    const token = this.#source;
    const tell = this.teller();
    let item = shown;
    const reaction = this.#reaction;
    const liked = !shown.known.after(reaction, shown.wishes).liked;
    /** @type {Click} The page hears nothing of a user who has gone. */
    const click = { reaction, liked, at: now(), tell: (name, detail) => item.user === userOf(this.#jwt) && tell(name, detail) };
    shown.show(click);
    try {
      const jwt = await jwtOf(token);
      // The token may be that of whoever clicked, or of whoever came next.
      if (userOf(jwt) !== shown.user && (click.at < session.refreshedAt || token !== this.#source)) {
        throw new Error('The user changed while the token function ran');
      }
      item = Item.of(shown.url, shown.id, jwt);
      if (item !== shown) {
        shown.hide(click);
        item.show(click);
      }
      item.take(click);
    } catch (error) {
      shown.hide(click);
      tell('like-failed', { error, retrying: false, during: 'click' });
    }
    loadDue();
  }
}
