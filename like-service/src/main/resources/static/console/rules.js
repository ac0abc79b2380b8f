// Sets an item's owner and state, and blocks users.
import { idInQuery, jsonBody, put, remove } from './api.js';
import { figures } from './dom.js';

/** @typedef {{ bizId: string, owner: string | null, state: string, into?: string }} Item */

/** @param {Item} item */
export const ruleOf = (item) => figures({ State: item.into ? `merged into ${item.into}` : item.state, Owner: item.owner ?? 'none' });

/** @type {import('./actions.js').Action} */
export async function setItem(form, signal) {
  const [id, state, owner] = ['ruled', 'state', 'owner'].map((name) => String(form.get(name)).trim());
  const fields = { ...(state && { state }), ...(owner && { owner }), ...(form.has('ownerless') && { owner: null }) };
  if (owner && form.has('ownerless')) throw new Error('Enter an owner, or clear the owner, but not both.');
  return [ruleOf(await put(`api/v1/items/${form.get('type')}/-?${idInQuery('bizId', id)}`, { ...jsonBody(fields), signal }))];
}

/** @param {boolean} blocked @returns {import('./actions.js').Action} */
export const block = (blocked) => async (form, signal) => {
  const id = String(form.get('blocked')).trim();
  const path = `api/v1/users/-/block?${idInQuery('userId', id)}`;
  await (blocked ? put(path, { signal }) : remove(path, signal));
  return [blocked ? `User ${id} is blocked. Their likes stand.` : `User ${id} may like again.`];
};
