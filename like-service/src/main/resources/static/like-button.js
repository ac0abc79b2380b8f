// <like-button biz-type="article" biz-id="42">. docs/button.md describes its attributes, events and parts.
(() => {
  'use strict';
  if (customElements.get('like-button')) return;

  /** @typedef {string | null | undefined} Jwt */
  /** @typedef {Jwt | (() => Jwt | Promise<Jwt>)} Token */
  /** @typedef {{ liked: boolean, count: number }} State */

  const script = document.currentScript ?? document.querySelector('script[src*="like-button.js"]');
  const home = new URL('.', script instanceof HTMLScriptElement ? script.src : location.origin).href;
  const IDS_PER_REQUEST = 1000;

  /** @type {Map<string, Item>} */
  const items = new Map();
  /** @type {Set<Item>} */
  const unloaded = new Set();
  let moment = 0;

  class Refused extends Error {
    /** @param {number} status @param {{ code?: string, detail?: string }} problem */
    constructor(status, problem) {
      super(problem.detail ?? `HTTP ${status}`);
      this.status = status;
      this.code = problem.code;
    }
  }

  /** @param {string} url @param {string} method @param {Token} token @param {object} [body] */
  async function request(url, method, token, body) {
    const jwt = typeof token === 'function' ? await token() : token;
    const response = await fetch(url, {
      method,
      headers: { ...(jwt && { Authorization: `Bearer ${jwt}` }), ...(body && { 'Content-Type': 'application/json' }) },
      body: JSON.stringify(body),
      keepalive: !body,
      signal: AbortSignal.timeout(10_000),
    });
    if (!response.ok) throw new Refused(response.status, await response.json().catch(() => ({})));
    return response.json();
  }

  /** @param {unknown} error */
  const needsSignIn = (error) => error instanceof Refused && error.status === 401;

  /** One item as one user sees it, shared by all its buttons. */
  class Item {
    /** @type {Set<LikeButton>} */
    buttons = new Set();
    /** @type {State | null} What the service last said. */
    known = null;
    /** @type {{ liked: boolean, button: LikeButton } | null} The last click, until it is answered. */
    wish = null;
    /** The moment of `known`, so that a load which was overtaken is dropped. */
    knownAt = 0;

    /** @param {string} group @param {string} url @param {string} id @param {Token} token */
    constructor(group, url, id, token) {
      this.group = group;
      this.url = url;
      this.id = id;
      this.token = token;
    }

    get liked() {
      return (this.wish ?? this.known)?.liked ?? false;
    }

    get count() {
      return this.known && this.known.count + Number(this.liked) - Number(this.known.liked);
    }

    render() {
      this.buttons.forEach((button) => button.render());
      if (!this.buttons.size && !this.wish && items.get(this.group + this.id) === this) items.delete(this.group + this.id);
    }

    /** One request at a time, so that the last click is also the last write. @param {LikeButton} button */
    async toggle(button) {
      const busy = this.wish;
      this.wish = { liked: !this.liked, button };
      this.render();
      while (!busy && this.wish) {
        const sent = this.wish.liked;
        /** @type {unknown} */
        let failure = null;
        try {
          this.known = await request(`${this.url}/${this.id}`, sent ? 'PUT' : 'DELETE', this.token);
          this.knownAt = ++moment;
        } catch (error) {
          failure = error ?? new Error('The token function failed');
        }
        if (this.wish.liked === sent) {
          const clicked = this.wish.button;
          this.wish = null;
          this.render();
          // After a 503 or a broken connection, the write may have landed all the same.
          if (failure && !(failure instanceof Refused && failure.status < 500)) loadSoon(this);
          if (failure) clicked.tell(needsSignIn(failure) ? 'like-sign-in-needed' : 'like-failed', { error: failure });
          else clicked.tell('like-changed', { liked: this.liked, count: this.count });
          return;
        }
      }
    }
  }

  /** @param {Item} item */
  function loadSoon(item) {
    if (!unloaded.size) {
      if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', loadAll);
      else setTimeout(loadAll);
    }
    unloaded.add(item);
  }

  function loadAll() {
    let rest = [...unloaded].filter((item) => item.buttons.size);
    unloaded.clear();
    while (rest.length) {
      const batch = new Set(rest.filter((item) => item.group === rest[0].group).slice(0, IDS_PER_REQUEST));
      rest = rest.filter((item) => !batch.has(item));
      load([...batch]);
    }
  }

  /** @param {Item[]} batch */
  async function load(batch) {
    const knownAt = ++moment;
    const ask = (/** @type {Token} */ token) => request(`${batch[0].url}/query`, 'POST', token, { bizIds: batch.map((item) => item.id) });
    try {
      // With an expired token there are still counts to show.
      const reply = await ask(batch[0].token).catch((error) => (needsSignIn(error) ? ask(null) : Promise.reject(error)));
      batch.forEach((item, i) => {
        if (item.knownAt < knownAt) Object.assign(item, { known: reply.items[i], knownAt });
        item.render();
      });
    } catch (error) {
      batch.forEach((item) => item.buttons.forEach((button) => button.tell('like-failed', { error })));
    }
  }

  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: inline-block; vertical-align: middle }
    :host([hidden]) { display: none }
    button { display: inline-flex; align-items: center; gap: .4em; min-height: 2.25em; padding: 0 .85em; font: inherit; color: inherit;
      background: none; border: 1px solid #8888; border-radius: 2em; cursor: pointer; font-variant-numeric: tabular-nums }
    button:disabled { cursor: default; opacity: .5 }
    svg { width: 1.15em; height: 1.15em; fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
    [aria-pressed=true] svg { fill: currentColor; color: var(--like-color, #e0245e) }
    span { min-width: 1ch }
    @media (prefers-reduced-motion: no-preference) { svg { transition: scale .15s } button:active svg { scale: 1.3 } }`);

  /** @param {string} name @param {Record<string, string>} attributes */
  function svg(name, attributes) {
    const element = document.createElementNS('http://www.w3.org/2000/svg', name);
    Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
    return element;
  }

  class LikeButton extends HTMLElement {
    static observedAttributes = ['biz-type', 'biz-id', 'token', 'service-url', 'label', 'lang'];
    /** @type {Token} For buttons without their own. */
    static token;

    /** Loads every button again, as after signing in or out. */
    static refresh() {
      items.forEach(loadSoon);
    }

    #button = document.createElement('button');
    #count = document.createElement('span');
    /** @type {Item | undefined} */
    #item;
    /** @type {Token} */
    #token;

    constructor() {
      super();
      const icon = svg('svg', { part: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' });
      icon.append(svg('path', { d: 'M12 21 4 13a5.3 5.3 0 0 1 8-7 5.3 5.3 0 0 1 8 7z' }));
      this.#count.setAttribute('part', 'count');
      this.#button.type = 'button';
      this.#button.append(icon, this.#count);
      this.#button.addEventListener('click', () => this.#item?.toggle(this));
      const root = this.attachShadow({ mode: 'open', delegatesFocus: true });
      root.adoptedStyleSheets = [styles];
      root.append(this.#button);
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
      this.#bind();
    }

    connectedCallback() {
      this.#bind();
    }

    disconnectedCallback() {
      this.#bind();
    }

    attributeChangedCallback() {
      this.#bind();
    }

    #bind() {
      const old = this.#item;
      const type = this.getAttribute('biz-type')?.trim().toLowerCase();
      const id = this.getAttribute('biz-id')?.trim().replace(/^0+/, '') ?? '';
      this.#item = undefined;
      // One bad id would fail the request of the whole page.
      if (this.isConnected && type && /^\d{1,19}$/.test(id) && BigInt(id) < 2n ** 63n) {
        const url = `${(this.getAttribute('service-url') ?? home).replace(/\/$/, '')}/api/v1/likes/${encodeURIComponent(type)}`;
        const token = this.token || (() => (typeof LikeButton.token === 'function' ? LikeButton.token() : LikeButton.token));
        const group = `${url} ${typeof this.token === 'function' ? 'function' : (this.token ?? '')} `;
        const item = items.get(group + id) ?? new Item(group, url, id, token);
        if (!items.has(group + id)) loadSoon(item);
        items.set(group + id, item);
        item.token = token;
        item.buttons.add(this);
        this.#item = item;
      }
      if (old && old !== this.#item) {
        old.buttons.delete(this);
        old.render();
      }
      this.render();
    }

    render() {
      const { liked = false, count = null } = this.#item ?? {};
      const label = this.getAttribute('label') ?? 'Like';
      this.#count.textContent = count === null ? '' : this.#format(count);
      this.#button.disabled = !this.#item;
      this.#button.setAttribute('part', liked ? 'button liked' : 'button');
      this.#button.setAttribute('aria-pressed', String(liked));
      this.#button.setAttribute('aria-label', count === null ? label : `${label}, ${this.#count.textContent}`);
    }

    /** @param {number} count */
    #format(count) {
      /** @type {Intl.NumberFormatOptions} */
      const style = { notation: count < 10_000 ? 'standard' : 'compact' };
      try {
        return count.toLocaleString(this.closest('[lang]')?.getAttribute('lang') || document.documentElement.lang || undefined, style);
      } catch {
        return count.toLocaleString(undefined, style);
      }
    }

    /** @param {string} name @param {object} detail */
    tell(name, detail) {
      const about = { bizType: this.getAttribute('biz-type'), bizId: this.getAttribute('biz-id') };
      this.dispatchEvent(new CustomEvent(name, { bubbles: true, composed: true, detail: { ...about, ...detail } }));
    }
  }

  customElements.define('like-button', LikeButton);
})();
