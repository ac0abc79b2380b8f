// What the site's pages in this browser know together.

const PREFIX = 'like-button ';

/** @type {Record<string, string>} */
let storage = {};
try {
  storage = localStorage;
} catch {
  // Where the browser refuses storage, each page knows only its own part.
}

/** @param {string} key @returns {any} */
export const read = (key) => JSON.parse(storage[PREFIX + key] ?? null);

/** Without a value it removes the key. @param {string} key @param {unknown} [value] */
export function write(key, value) {
  try {
    if (value) storage[PREFIX + key] = JSON.stringify(value);
    else delete storage[PREFIX + key];
  } catch {
    // So too once the site has filled it.
    storage = { ...storage, [PREFIX + key]: JSON.stringify(value) };
  }
}

/** @param {string | null} name @returns {string | undefined} */
const keyIn = (name) => name?.split(PREFIX)[1];

export const keys = () => Object.keys(storage).flatMap((name) => keyIn(name) ?? []);

/** @param {(key: string) => void} hear is called when another page has written */
export const listen = (hear) => addEventListener('storage', ({ key }) => keyIn(key) && hear(keyIn(key) ?? ''));

/** Stands for an id or a user in the storage, which so holds neither in the clear. @param {string} text */
export const digest = (text) => [...text].reduce((hash, letter) => (hash * 131 + letter.charCodeAt(0)) % (2 ** 45 - 55), 0);
