// What each operation asks of the service, and how its reply reads.
import { post, remove, send } from './api.js';
import { counted, element, figures, firstRows, note, number } from './dom.js';
import { contentsOf, importFile } from './import.js';
import { erase, merge } from './removals.js';
import { block, setItem } from './rules.js';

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

/** @param {string} path @param {string} download the file's name @param {AbortSignal} signal */
async function save(path, download, signal) {
  const href = URL.createObjectURL(await send(path, { signal }, (response) => response.blob()));
  element('a', { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return download;
}

/** @type {Action} */
async function exportFile(form, signal) {
  const { path, name } = contentsOf(form);
  return [`Exported as ${await save(`admin/v1/export/${path}`, `${name}.csv`, signal)}.`];
}

/** @param {boolean} first @returns {Action} */
const drop = (first) => async (form, signal) => {
  const name = String(form.get('destination'));
  const question = `Drop ${first ? 'the first' : 'every'} message that waits for ${name}? It will never get ${first ? 'it' : 'them'}. To send it the counts again, republish each type.`;
  if (!confirm(question)) return ['Nothing was dropped.'];
  const { dropped } = await remove(`admin/v1/outbox/${name}?first=${first}`, signal);
  return [`Dropped ${counted(dropped, 'message')} for ${name}.`];
};

/** @type {Action} */
async function republish(form, signal) {
  const { items, firstVersion } = await post(`admin/v1/republish/${form.get('type')}`, { signal });
  return [`Announced the counts of ${counted(items, 'item')} again.`, note(`Their versions are ${firstVersion} or higher.`)];
}

/** @type {Record<string, Action>} By the value of their buttons. */
export const ACTIONS = {
  flush: async (_, signal) => [`Flushed ${counted((await post('admin/v1/flush', { signal })).partitions, 'partition')}.`],
  verify: verify(false),
  repair: verify(true),
  republish,
  'dry-run': importFile(true),
  import: importFile(false),
  export: exportFile,
  backup: async (_, signal) => [`Saved as ${await save('admin/v1/backup', 'likes-backup.db', signal)}.`],
  merge,
  erase,
  'set-item': setItem,
  block: block(true),
  unblock: block(false),
  drop: drop(false),
  'drop-first': drop(true),
};
