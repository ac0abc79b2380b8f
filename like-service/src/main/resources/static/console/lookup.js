// Looks up an item's rule and likers, or a user's standing and likes, one reaction at a time.
import { idInQuery, jsonBody, read } from './api.js';
import { byId, element, figures, messageOf, note, number, problem, table, time } from './dom.js';
import { ruleOf } from './rules.js';

/** @typedef {{ items: { bizId?: string, userId?: string, likedAt: string }[], next: string | null }} Page */

let round = 0;

/** @param {string} id */
async function standingOf(id) {
  const user = idInQuery('userId', id);
  /** @type {[{ blocked: boolean }, { types: Record<string, { count: number }> }]} */
  const [{ blocked }, { types }] = await Promise.all([read(`api/v1/users/-/block?${user}`), read(`api/v1/users/-/received?${user}`)]);
  const received = Object.entries(types).map(([type, { count }]) => [`Likes received on ${type}`, number(count)]);
  return figures({ Blocked: blocked ? 'yes' : 'no', ...Object.fromEntries(received) });
}

/** @param {string} type @param {string} id */
async function countsOf(type, id) {
  /** @type {{ bizId: string, count: number, counts?: Record<string, number> }} */
  const { bizId, count, counts } = (await read(`api/v1/likes/${type}/query`, jsonBody({ bizIds: [id] }))).items[0];
  if (!counts) return element('h3', {}, `Likes of ${type} ${bizId}: ${number(count)}`);
  return figures(Object.fromEntries(Object.entries(counts).map(([name, value]) => [name, number(value)])));
}

/** @param {FormData} form @param {string} id @param {string[]} cursors */
async function listOf(form, id, cursors) {
  const [type, reaction, isItem] = [form.get('type'), form.get('reaction'), form.get('what') === 'item'];
  const list = isItem ? `api/v1/likes/${type}/-/users?${idInQuery('bizId', id)}` : `admin/v1/users/-/likes/${type}?${idInQuery('userId', id)}`;
  /** @type {Page} */
  const { items, next } = await read(`${list}&limit=10&cursor=${cursors.at(-1) ?? ''}${reaction ? `&reaction=${reaction}` : ''}`);
  const title = reaction
    ? (isItem ? `Who gave ${type} ${id} ${reaction}` : `What user ${id} gave ${reaction}`)
    : !isItem && `What user ${id} likes`;
  const rows = items.map((like) => [like.userId ?? like.bizId ?? '', new Date(like.likedAt).toLocaleString()]);
  const turn = (/** @type {string} */ label, /** @type {string[]} */ to) => element('button', {
    type: 'button', onclick: () => lookUp(form, to).then(() => byId('found').focus()),
  }, label);
  return element('div', {},
    title ? element('h3', {}, title) : '',
    rows.length ? table([isItem ? 'User' : 'Item', 'Liked at'], rows) : element('p', {}, reaction ? 'None.' : 'No likes.'),
    cursors.length ? turn('Newer', cursors.slice(0, -1)) : '',
    next ? turn('Older', [...cursors, next]) : '');
}

/** Each part that answers shows, as a count may be in Redis while the store is down. @param {FormData} form @param {string[]} cursors */
async function find(form, cursors) {
  const [type, id] = ['type', 'key'].map((name) => String(form.get(name)).trim());
  const parts = await Promise.allSettled(form.get('what') === 'item'
    ? [countsOf(type, id), listOf(form, id, cursors), read(`api/v1/items/${type}/-?${idInQuery('bizId', id)}`).then(ruleOf)]
    : [listOf(form, id, cursors), standingOf(id)]);
  const failures = new Set(parts.flatMap((part) => (part.status === 'rejected' ? [messageOf(part.reason)] : [])));
  const found = parts.flatMap((part) => (part.status === 'fulfilled' ? [part.value] : []));
  return [...found, ...[...failures].map(problem), found.length ? note(`Looked up at ${time()}.`) : ''];
}

/** Only the last look-up shows. @param {FormData} form @param {string[]} cursors those that lead from the first page to this one */
export async function lookUp(form, cursors = []) {
  const mine = ++round;
  byId('found').replaceChildren(note('Looking up…'));
  const result = await find(form, cursors).catch((error) => [problem(error)]);
  if (mine === round) byId('found').replaceChildren(...result);
}
