// Merging and removing. Neither can be undone, so each asks first, with the figures of a dry run.
import { idInQuery, jsonBody, post, remove } from './api.js';
import { counted, figures, note, number } from './dom.js';

/** @type {import('./actions.js').Action} */
export async function merge(form, signal) {
  const [from, into] = ['from', 'into'].map((name) => String(form.get(name)).trim());
  const isItem = form.get('merge') === 'item';
  const path = isItem ? `likes/${form.get('type')}/-/merge?${idInQuery('bizId', from)}` : `users/-/merge?${idInQuery('userId', from)}`;
  if (!into) throw new Error('Enter the id to merge into first.');
  const call = (/** @type {boolean} */ dryRun) => post(`api/v1/${path}&dry-run=${dryRun}`, { ...jsonBody({ into }), signal });
  const what = `the likes of ${isItem ? form.get('type') : 'user'} ${from} to ${into}`;
  const planned = await call(true);
  if (!confirm(`Move ${what}? This cannot be undone. It would move ${number(planned.moved)}, and drop ${number(planned.dropped)}.`)) return ['Nothing was moved.'];
  const { moved, dropped } = await call(false);
  return [note(`Moved ${what}.`), figures({ Moved: number(moved), 'Dropped, as the target had them or later ones': number(dropped) })];
}

/** @type {import('./actions.js').Action} */
export async function erase(form, signal) {
  const [type, id, scope] = ['type', 'erased', 'erase'].map((name) => String(form.get(name)).trim());
  const [path, whose] = scope === 'item'
    ? [`likes/${type}/-/users?${idInQuery('bizId', id)}`, `${type} ${id}`]
    : [`users/-/likes?${idInQuery('userId', id)}${scope === 'type' ? `&bizType=${type}` : ''}`, `user ${id} in ${scope === 'type' ? type : 'every type'}`];
  const planned = await remove(`api/v1/${path}&dry-run=true`, signal);
  if (!confirm(`Remove ${counted(planned.removed, 'like')} of ${whose}? This cannot be undone.`)) return ['Nothing was removed.'];
  const { removed } = await remove(`api/v1/${path}`, signal);
  return [`Removed ${counted(removed, 'like')} of ${whose}.`];
}
