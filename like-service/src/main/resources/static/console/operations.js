// Flush, verify, import and export. Their progress comes with the status.
import { json, send } from './api.js';
import { byId, element, figures, number, problem, table } from './dom.js';

/** @typedef {(form: FormData) => Promise<(Node | string)[]>} Action */

/** @param {FormData} form @param {boolean} repair */
async function verify(form, repair) {
  /** @type {{ items: number, mismatches: number, examples: { bizId: string, detail: string }[] }} */
  const verdict = await json('POST', `admin/v1/verify/${form.get('type')}?repair=${repair}`);
  return [
    figures({ 'Items checked': number(verdict.items), [repair ? 'Mismatches mended' : 'Mismatches']: number(verdict.mismatches) }),
    verdict.examples.length ? table(['Item', 'Finding'], verdict.examples.map((example) => [example.bizId, example.detail])) : '',
  ];
}

/** @type {Action} */
async function importFile(form) {
  const file = form.get('file');
  if (!(file instanceof File) || !file.name) throw new Error('Choose a file first');
  /** @type {Record<'added' | 'removed' | 'unchanged' | 'skipped' | 'rejected', number> & { rejectedRows: { line: number, reason: string }[], ignoredColumns: string[] }} */
  const report = await json('POST', `admin/v1/import/${form.get('type')}?zone=${encodeURIComponent(String(form.get('zone')).trim())}`, file);
  return [
    figures({ Added: number(report.added), Removed: number(report.removed), Unchanged: number(report.unchanged), Skipped: number(report.skipped), Rejected: number(report.rejected) }),
    report.ignoredColumns.length ? element('p', { className: 'muted' }, `Ignored columns: ${report.ignoredColumns.join(', ')}`) : '',
    report.rejected ? table(['Line', 'Why it was rejected'], report.rejectedRows.map((row) => [String(row.line), row.reason])) : '',
  ];
}

/** @type {Action} */
async function exportFile(form) {
  const download = `${form.get('type')}-likes.csv`;
  const href = URL.createObjectURL(await (await send('GET', `admin/v1/export/${form.get('type')}`)).blob());
  element('a', { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [`Exported as ${download}.`];
}

/** @type {Record<string, Action>} */
const ACTIONS = {
  flush: async () => [`Flushed ${number((await json('POST', 'admin/v1/flush')).partitions)} partitions.`],
  verify: (form) => verify(form, false),
  repair: (form) => verify(form, true),
  import: importFile,
  export: exportFile,
};

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
export async function operate(form, button) {
  const values = new FormData(form, button);
  const controls = /** @type {HTMLFieldSetElement} */ (form.querySelector('fieldset'));
  controls.disabled = true;
  byId('outcome').replaceChildren('Working…');
  try {
    byId('outcome').replaceChildren(...await ACTIONS[String(values.get('action'))](values));
  } catch (error) {
    byId('outcome').replaceChildren(problem(error));
  }
  controls.disabled = false;
  button?.focus();
}
