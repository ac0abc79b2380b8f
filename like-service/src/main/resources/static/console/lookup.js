// Looks up an item's rule and likers, or a user's standing and likes, one reaction at a time.
import { idInQuery, jsonBody, read } from './api.js';
import { byId, element, figures, note, number, problem, table, time } from './dom.js';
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

/** @param {FormData} form @param {string[]} cursors */
async function find(form, cursors) {
  const type = form.get('type');
  const id = String(form.get('key')).trim();
  const reaction = form.get('reaction');
  const isItem = form.get('what') === 'item';
  const list = isItem ? `api/v1/likes/${type}/-/users?${idInQuery('bizId', id)}` : `admin/v1/users/-/likes/${type}?${idInQuery('userId', id)}`;
  /** @type {Page} */
  const { items, next } = await read(`${list}&limit=10&cursor=${cursors.at(-1) ?? ''}${reaction ? `&reaction=${reaction}` : ''}`);
  /** @type {false | { bizId: string, count: number, counts?: Record<string, number> }} */
  const status = isItem && (await read(`api/v1/likes/${type}/query`, jsonBody({ bizIds: [id] }))).items[0];
  const about = isItem ? ruleOf(await read(`api/v1/items/${type}/-?${idInQuery('bizId', id)}`)) : await standingOf(id);
  const counts = Object.entries((status && status.counts) || {}).map(([name, count]) => [name, number(count)]);
  const title = reaction
    ? (status ? `Who gave ${type} ${status.bizId} ${reaction}` : `What user ${id} gave ${reaction}`)
    : (status ? `Likes of ${type} ${status.bizId}: ${number(status.count)}` : `What user ${id} likes`);
  const rows = items.map((like) => [like.userId ?? like.bizId ?? '', new Date(like.likedAt).toLocaleString()]);
  const turn = (/** @type {string} */ label, /** @type {string[]} */ to) => element('button', {
    type: 'button', onclick: () => lookUp(form, to).then(() => byId('found').focus()),
  }, label);
  return [
    counts.length ? figures(Object.fromEntries(counts)) : '',
    element('h3', {}, title),
    rows.length ? table([isItem ? 'User' : 'Item', 'Liked at'], rows) : element('p', {}, reaction ? 'None.' : 'No likes.'),
    cursors.length ? turn('Newer', cursors.slice(0, -1)) : '',
    next ? turn('Older', [...cursors, next]) : '',
    about,
    note(`Looked up at ${time()}.`),
  ];
}

/** Only the last look-up shows. @param {FormData} form @param {string[]} cursors those that lead from the first page to this one */
export async function lookUp(form, cursors = []) {
  const mine = ++round;
  byId('found').replaceChildren(note('Looking up…'));
  const result = await find(form, cursors).catch((error) => [problem(error)]);
  if (mine === round) byId('found').replaceChildren(...result);
}
