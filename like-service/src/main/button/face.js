// What a button looks like, and what a screen reader hears of it.

const SHORT_FROM = 10_000;

const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host{display:inline-block;vertical-align:middle}
  :host([hidden]){display:none}
  button{display:inline-flex;align-items:center;gap:.4em;min-height:2.25em;padding:0 .85em;font:inherit;color:inherit;
    background:none;border:1px solid #8888;border-radius:2em;cursor:pointer;font-variant-numeric:tabular-nums}
  button:disabled{cursor:default;opacity:.5}
  svg{width:1.15em;height:1.15em;fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}
  [aria-pressed=true] svg{fill:currentColor;color:var(--like-color,#e0245e)}
  ::slotted(img),::slotted(svg){width:1.15em;height:1.15em}
  .own[aria-pressed=true]{border-color:var(--like-color,#e0245e);box-shadow:0 0 0 1px var(--like-color,#e0245e)}
  span{min-width:1ch}
  @media (forced-colors:active){[aria-pressed=true]{border:3px solid Highlight;text-decoration:underline}}
  @media (prefers-reduced-motion:no-preference){svg{transition:scale .15s} button:active svg{scale:1.3}}`);

/** @template {Element} T @param {T} element @param {Record<string, string>} attributes */
function set(element, attributes) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

/** @param {string} name */
const svg = (name) => document.createElementNS('http://www.w3.org/2000/svg', name);

/** @param {HTMLElement} host @param {number} count @param {Intl.NumberFormatOptions} [style] */
function format(host, count, style) {
  try {
    return count.toLocaleString(host.closest('[lang]')?.getAttribute('lang') || document.documentElement.lang || undefined, style);
  } catch {
    return count.toLocaleString(undefined, style);
  }
}

/** Fills the host's shadow root, and returns the function that redraws it. @param {HTMLElement} host @param {() => void} onclick */
export function createFace(host, onclick) {
  const button = Object.assign(document.createElement('button'), { type: 'button', onclick });
  const icon = set(svg('svg'), { part: 'icon', viewBox: '0 0 24 24' });
  const slot = set(document.createElement('slot'), { name: 'icon', 'aria-hidden': 'true' });
  const text = set(document.createElement('span'), { part: 'count' });
  const root = host.attachShadow({ mode: 'open', delegatesFocus: true });
  icon.append(set(svg('path'), { d: 'M12 21 4 13a5.3 5.3 0 0 1 8-7 5.3 5.3 0 0 1 8 7z' }));
  slot.append(icon);
  button.append(slot, text);
  root.adoptedStyleSheets = [styles];
  root.append(button);

  return (/** @type {boolean} */ liked, /** @type {number | undefined} */ count, /** @type {boolean} */ disabled) => {
    const label = host.getAttribute('label') ?? host.getAttribute('reaction') ?? 'Like';
    const title = count === undefined ? '' : format(host, count);
    text.textContent = count && count >= SHORT_FROM ? format(host, count, { notation: 'compact', roundingMode: 'trunc' }) : title;
    button.disabled = disabled;
    // The page's own icon cannot be filled as the heart is, so the border shows that it is pressed.
    button.className = slot.assignedNodes().length ? 'own' : '';
    set(button, { part: liked ? 'button liked' : 'button', title, 'aria-pressed': String(liked), 'aria-label': title ? `${label}, ${title}` : label });
  };
}
