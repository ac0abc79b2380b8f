// Draws the status report.
import { byId, element, figures, formById, note, number, offer, problem, table, time } from './dom.js';
import { rankingOf } from './rankings.js';

/**
 * @typedef {{ bizType: string, durability: string, events: string, unflushed: number | null, oldestUnflushedSeconds: number | null,
 *   lastFlush: string | null, lastError: string | null, residentItems: number | null, recoveries: number | null,
 *   recentChanges: number[], ids: string, reactions: string[], retiredReactions: string[], exclusive: boolean, rankingWindows: string[] }} TypeStatus
 * @typedef {{ operation: string, bizType: string | null, phase: string, done: number, total: number | null }} Operation
 * @typedef {{ name: string, depth: number | null, oldestSeconds: number | null, lastError: string | null }} Destination
 * @typedef {{ types: TypeStatus[], destinations: Destination[], outbox: { unroutable: number }, streams: number, store: string, redis: boolean,
 *   operations: Operation[], problems: { server: string, detail: string }[] }} Status
 */

const PERIODS = 120;
const BROKER = 'rabbitmq';

/** @type {Map<string, HTMLElement>} Each type's card stays in the page, as its ranking has a control. */
const typeCards = new Map();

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

/** @param {TypeStatus} type @param {boolean} redis */
function typeFigures(type, redis) {
  const total = type.recentChanges.reduce((sum, value) => sum + value, 0);
  return [
    element('h2', {}, type.bizType, element('span', { className: 'muted' }, `${type.durability}, events: ${type.events}, ids: ${type.ids}`)),
    type.reactions.length ? note(`Reactions, ${type.exclusive ? 'one' : 'any number'} for each user: ${type.reactions.join(', ')}`) : '',
    type.retiredReactions.length ? note(`Retired: ${type.retiredReactions.join(', ')}`) : '',
    redis ? figures({
      Backlog: number(type.unflushed),
      'Its age': age(type.oldestUnflushedSeconds),
      'Last flush': type.lastFlush ? time(new Date(type.lastFlush)) : type.unflushed === null ? '?' : 'none',
      'In Redis': number(type.residentItems),
      Recoveries: number(type.recoveries),
    }) : '',
    type.lastError ? problem(type.lastError) : '',
    element('h3', {}, `Likes and unlikes in the last ten minutes: ${number(total)}`),
    chart(type.recentChanges),
  ];
}

/** @param {TypeStatus} type @param {boolean} redis */
function typeCard(type, redis) {
  const ranking = rankingOf(type);
  const card = typeCards.get(type.bizType) ?? element('section', { className: 'card' }, element('div', {}), ranking.node);
  typeCards.set(type.bizType, card);
  card.children[0].replaceChildren(...typeFigures(type, redis));
  ranking.draw(type);
  return card;
}

/** @param {Status} status */
function outboxFigures({ destinations, outbox }) {
  if (!destinations.length) return [note('There is no destination, so no events are sent.')];
  return [
    table(['Destination', 'Waiting messages', 'The oldest'], destinations.map(({ name, depth, oldestSeconds }) => [name, number(depth), age(oldestSeconds)])),
    ...destinations.map(({ name, lastError }) => (lastError ? problem(`${name}: ${lastError}`) : '')),
    destinations.some(({ name }) => name === BROKER) ? note(`Messages that the broker dropped as unroutable: ${number(outbox.unroutable)}`) : '',
  ];
}

/** @param {Operation} running */
function progress(running) {
  const text = `${running.operation} ${running.bizType ?? ''}: ${number(running.done)}${running.total ? ` of ${number(running.total)}` : ''} ${running.phase}`;
  return element('label', {}, text, element('progress', running.total ? { max: running.total, value: running.done } : {}));
}

/** Redrawing would drop the selection of someone who is copying an id. */
export function isPaused() {
  const selection = getSelection();
  return !!selection && !selection.isCollapsed && selection.containsNode(byId('figures'), true);
}

/** @param {Status} status */
export function drawFigures(status) {
  const cards = status.types.map((type) => typeCard(type, status.redis));
  const grid = byId('types');
  byId('outbox').replaceChildren(...outboxFigures(status));
  byId('streams').replaceChildren(figures({ 'Open streams on this instance': number(status.streams) }));
  if (cards.length !== grid.children.length || cards.some((card, i) => card !== grid.children[i])) grid.replaceChildren(...cards);
}

/** The forms' lists of types, reactions and destinations, and the operations' progress. @param {Status} status */
export function drawForms({ types, destinations, operations, store }) {
  const [lookup, operate] = [formById('lookup'), formById('operations')];
  const offerReactions = () => offer(lookup.reaction, types.find((type) => type.bizType === lookup.type.value)?.reactions ?? []);
  [lookup, operate].forEach((form) => offer(form.type, types.map((type) => type.bizType)));
  offerReactions();
  lookup.type.onchange = offerReactions;
  offer(operate.destination, destinations.map((destination) => destination.name));
  byId('backup').hidden = store !== 'sqlite';
  byId('dropping').hidden = !destinations.length;
  byId('running').replaceChildren(...operations.map(progress));
}
