// Draws the status report.
import { json } from './api.js';
import { byId, element, figures, number, problem, table } from './dom.js';

/**
 * @typedef {{ bizType: string, durability: string, events: string, unflushed: number | null, oldestUnflushedSeconds: number | null,
 *   lastFlush: string | null, lastError: string | null, residentItems: number | null, recoveries: number | null,
 *   recentChanges: number[] }} TypeStatus
 * @typedef {{ operation: string, bizType: string | null, phase: string, done: number, total: number | null }} Operation
 * @typedef {{ depth: number | null, oldestSeconds: number | null, unroutable: number, lastError: string | null }} Outbox
 * @typedef {{ types: TypeStatus[], outbox: Outbox, operations: Operation[] }} Status
 * @typedef {{ bizId: string, count: number }} Ranked
 */

const PERIODS = 120;

/** @param {number | null} seconds */
const age = (seconds) => (seconds === null ? '?' : seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`);

/** @param {number[]} changes */
function chart(changes) {
  const [picture, bars] = ['svg', 'path'].map((name) => document.createElementNS('http://www.w3.org/2000/svg', name));
  const peak = Math.max(1, ...changes);
  const first = PERIODS - changes.length;
  bars.setAttribute('d', changes.map((value, i) => `M${first + i} 1h.8v${value && -Math.max(0.03, value / peak)}h-.8z`).join(''));
  const attributes = { class: 'chart', viewBox: `0 0 ${PERIODS} 1`, preserveAspectRatio: 'none', role: 'img', 'aria-label': 'Likes and unlikes, a bar for every five seconds' };
  Object.entries(attributes).forEach(([name, value]) => picture.setAttribute(name, value));
  picture.append(bars);
  return picture;
}

/** @param {TypeStatus} type */
async function topItems(type) {
  try {
    /** @type {{ items: Ranked[] }} */
    const { items } = await json('GET', `api/v1/rankings/${type.bizType}?limit=5`);
    return items.length ? table(['Item', 'Likes'], items.map((item) => [item.bizId, number(item.count)])) : element('p', { className: 'muted' }, 'Nothing is liked yet.');
  } catch (error) {
    return problem(error);
  }
}

/** @param {TypeStatus} type */
async function typeCard(type) {
  const total = type.recentChanges.reduce((sum, value) => sum + value, 0);
  return element('section', { className: 'card' },
    element('h2', {}, type.bizType, element('span', { className: 'muted' }, `${type.durability}, events: ${type.events}`)),
    figures({
      Backlog: number(type.unflushed),
      'Its age': age(type.oldestUnflushedSeconds),
      'Last flush': type.lastFlush ? new Date(type.lastFlush).toLocaleTimeString() : 'none',
      'In Redis': number(type.residentItems),
      Recoveries: number(type.recoveries),
    }),
    type.lastError ? problem(type.lastError) : '',
    element('h3', {}, `Last ten minutes: ${number(total)} likes and unlikes`),
    chart(type.recentChanges),
    element('h3', {}, 'Most liked'),
    await topItems(type));
}

/** @param {Operation} running */
function progress(running) {
  const text = `${running.operation} ${running.bizType ?? ''}: ${number(running.done)}${running.total ? ` of ${number(running.total)}` : ''} ${running.phase}`;
  return element('label', {}, text, element('progress', running.total ? { max: running.total, value: running.done } : {}));
}

/** @param {Status} status */
export async function drawStatus({ types, outbox, operations }) {
  byId('outbox').replaceChildren(
    figures({ 'Waiting messages': number(outbox.depth), 'The oldest': age(outbox.oldestSeconds), 'Dropped as unroutable': number(outbox.unroutable) }),
    outbox.lastError ? problem(outbox.lastError) : '');
  byId('running').replaceChildren(...operations.map(progress));
  document.querySelectorAll('select[name=type]:empty').forEach((select) => select.append(...types.map((type) => new Option(type.bizType))));
  const cards = await Promise.all(types.map(typeCard));
  // Redrawing would drop the selection of someone who is copying an id.
  if (getSelection()?.type !== 'Range' || !getSelection()?.containsNode(byId('types'), true)) byId('types').replaceChildren(...cards);
}
