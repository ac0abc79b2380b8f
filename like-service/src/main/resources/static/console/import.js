// Sends a CSV file, and explains the report.
import { post } from './api.js';
import { counted, figures, firstRows, formById, note, number } from './dom.js';

/**
 * @typedef {Record<'added' | 'removed' | 'unchanged' | 'skipped' | 'updated' | 'rejected', number>
 *   & { rejectedRows: { line: number, reason: string }[], ignoredColumns: string[] }} Report
 */

/** A browser refuses to read a file that was saved after it was chosen, and reports that as a failure of the network. @param {File} file */
async function requireUnchanged(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    formById('operations').file.value = '';
    throw new Error(`${file.name} has changed or moved since you chose it. Choose it again.`);
  }
}

/** The service names its parameters. This page has a field for each. @param {string} message */
function inPageWords(message) {
  return message.replace(/\b(zone|date-order|columns|types|reactions|header)=(\S*?)(?=[,.;)]?(?:\s|$))/g, (_, name, value) => {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (formById('operations').elements.namedItem(name));
    const choice = field instanceof HTMLSelectElement ? [...field.options].find((option) => option.value === value)?.text : value;
    return `“${field.labels?.[0].firstChild?.textContent?.trim()}${choice ? `: ${choice}` : ''}”`;
  });
}

/** What a file holds: its routes' path, and its name when it is exported. @param {FormData} form */
export function contentsOf(form) {
  const [type, kind] = [form.get('type'), form.get('contents')];
  return kind === 'blocks' ? { path: 'users/blocked', name: 'blocked-users' } : { path: kind === 'items' ? `${type}/items` : type, name: `${type}-${kind}` };
}

/** @param {boolean} dryRun @returns {import('./actions.js').Action} */
export const importFile = (dryRun) => async (form, signal) => {
  const file = form.get('file');
  if (!(file instanceof File) || !file.name) throw new Error('Choose a file first.');
  const ofLikes = form.get('contents') === 'likes';
  const options = ['header', 'columns', ...(ofLikes ? ['zone', 'date-order', 'types', 'reactions'] : [])].map((name) => [name, String(form.get(name)).trim()]).filter(([, value]) => value);
  const query = new URLSearchParams([...options, ['dry-run', String(dryRun)]]);
  /** @type {Report} */
  const report = await post(`admin/v1/import/${contentsOf(form).path}?${query}`, { signal, body: file, headers: { 'Content-Type': 'text/csv' } })
    .catch(async (error) => {
      await requireUnchanged(file);
      throw Object.assign(error, { message: inPageWords(error.message) });
    });
  return [
    dryRun ? note('Nothing has changed. This is what an import would do now.') : '',
    figures(ofLikes
      ? { Added: number(report.added), Removed: number(report.removed), Unchanged: number(report.unchanged), Skipped: number(report.skipped), Rejected: number(report.rejected) }
      : { Set: number(report.updated), Rejected: number(report.rejected) }),
    report.skipped ? note(`Skipped: ${counted(report.skipped, 'row')} of another type than ${form.get('type')}, or with a value that is mapped to skip.`) : '',
    report.ignoredColumns.length ? note(`Ignored columns: ${report.ignoredColumns.join(', ')}`) : '',
    firstRows(['Line', 'Why it was rejected'], report.rejectedRows.map((row) => [String(row.line), inPageWords(row.reason)]), report.rejected, 'rejected row'),
  ];
};
