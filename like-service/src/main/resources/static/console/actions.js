// What each operation asks of the service, and how its reply reads.
import { jsonBody, post, segment, send } from './api.js';
import { counted, element, figures, firstRows, note, number } from './dom.js';
import { importFile } from './import.js';

/** @typedef {(form: FormData, signal: AbortSignal) => Promise<(Node | string)[]>} Action */

/** @param {boolean} repair @returns {Action} */
const verify = (repair) => async (form, signal) => {
  /** @type {{ items: number, mismatches: number, mismatchedItems: number, examples: { bizId: string, detail: string, reaction?: string }[] }} */
  const verdict = await post(`admin/v1/verify/${form.get('type')}?repair=${repair}`, { signal });
  return [
    figures({ 'Stored items checked': number(verdict.items), [repair ? 'Items mended' : 'Items that differ']: number(verdict.mismatchedItems) }),
    verdict.mismatches > verdict.mismatchedItems ? note('An item has a finding for each comparison that it failed.') : '',
    firstRows(['Item', 'Finding'], verdict.examples.map((example) => [example.bizId, example.reaction ? `${example.reaction}: ${example.detail}` : example.detail]), verdict.mismatches, 'finding'),
  ];
};

/** @type {Action} */
async function exportFile(form, signal) {
  const download = `${form.get('type')}-likes.csv`;
  const href = URL.createObjectURL(await send(`admin/v1/export/${form.get('type')}`, { signal }, (response) => response.blob()));
  element('a', { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [`Exported as ${download}.`];
}

/** @type {Action} */
async function merge(form, signal) {
  const [from, into] = ['from', 'into'].map((name) => String(form.get(name)).trim());
  const isItem = form.get('merge') === 'item';
  const path = isItem ? `likes/${form.get('type')}/${segment(from)}` : `users/${segment(from)}`;
  if (!into) throw new Error('Enter the id to merge into first.');
  const what = `the likes of ${isItem ? form.get('type') : 'user'} ${from} to ${into}`;
  if (!confirm(`Move ${what}? This cannot be undone.`)) return ['Nothing was moved.'];
  const { moved, dropped } = await post(`api/v1/${path}/merge`, { ...jsonBody({ into }), signal });
  return [note(`Moved ${what}.`), figures({ Moved: number(moved), 'Dropped, as the target had them': number(dropped) })];
}

/** @type {Action} */
async function drop(form, signal) {
  const name = String(form.get('destination'));
  if (!confirm(`Drop every message that waits for ${name}? It will never get them. To send it the counts again, republish each type.`)) return ['Nothing was dropped.'];
  const { dropped } = await send(`admin/v1/outbox/${segment(name)}`, { method: 'DELETE', signal }, (response) => response.json());
  return [`Dropped ${counted(dropped, 'message')} for ${name}.`];
}

/** @type {Record<string, Action>} By the value of their buttons. */
export const ACTIONS = {
  flush: async (_, signal) => [`Flushed ${counted((await post('admin/v1/flush', { signal })).partitions, 'partition')}.`],
  verify: verify(false),
  repair: verify(true),
  republish: async (form, signal) => [`Announced the counts of ${counted((await post(`admin/v1/republish/${form.get('type')}`, { signal })).items, 'item')} again.`],
  'dry-run': importFile(true),
  import: importFile(false),
  export: exportFile,
  merge,
  drop,
};
