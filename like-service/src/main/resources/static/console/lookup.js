// Looks up an item's likers or a user's likes.
import { json } from './api.js';
import { byId, element, number, problem, table } from './dom.js';

/** @typedef {{ items: { bizId?: string, userId?: string, likedAt: string }[], next: string | null }} Page */

/** @param {FormData} form @param {string} cursor */
export async function lookUp(form, cursor = '') {
  const type = form.get('type');
  const id = String(form.get('key')).trim();
  const isItem = form.get('what') === 'item';
  try {
    const list = isItem ? `api/v1/likes/${type}/${id}/users` : `admin/v1/users/${id}/likes/${type}`;
    /** @type {Page} */
    const { items, next } = await json('GET', `${list}?limit=10&consistent=${!cursor}&cursor=${cursor}`);
    const title = isItem ? `Likes of ${type} ${id}: ${number((await json('GET', `api/v1/likes/${type}?bizIds=${id}`)).items[0].count)}` : `What user ${id} likes`;
    const rows = items.map((like) => [like.userId ?? like.bizId ?? '', new Date(like.likedAt).toLocaleString()]);
    byId('found').replaceChildren(
      element('h3', {}, title),
      rows.length ? table([isItem ? 'User' : 'Item', 'Liked at'], rows) : element('p', {}, 'No likes.'),
      next ? element('button', { type: 'button', onclick: () => lookUp(form, next) }, 'Older') : '');
  } catch (error) {
    byId('found').replaceChildren(problem(error));
  }
}
