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
  const source = `${isItem ? form.get('type') : 'user'} ${from}`;
  const effect = planned.moved + planned.dropped
    ? `It would move ${number(planned.moved)}, and drop ${number(planned.dropped)}.`
    : `There are no likes of ${source}, so check that id.`;
  if (!confirm(`Move ${what}? This cannot be undone. ${effect}`)) return ['Nothing was moved.'];
  const { moved, dropped } = await call(false);
  if (!moved && !dropped) return [`There were no likes of ${source} to move.`];
  return [
    note(`Merged ${source} into ${into}.`),
    figures({ Moved: number(moved), Dropped: number(dropped) }),
    dropped ? note('A like is dropped if the target has the same, or if the two chose differently and the target’s choice is the later.') : '',
  ];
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
