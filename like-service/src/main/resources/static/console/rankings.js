// Shows each type's most liked items, of all time or within a window. It asks for one type at a time, so that slow
// replies never hold up the status.
import { read } from './api.js';
import { element, note, number, offer, problem, table, time } from './dom.js';

/** @import { TypeStatus } from './status.js' */

const RANKED = 5;
const OLD_MILLIS = 6000;
const ALL_TIME = 'all time';

/** One type's list. Its elements outlast each redrawing, so that the choice of a window stays open and keeps the focus. */
class Ranking {
  #period = document.createElement('select');
  #reaction = document.createElement('select');
  #list = element('div', {});
  node = element('div', { className: 'ranking' },
    element('div', { className: 'row' }, element('h3', {}, `The ${RANKED} most liked`), element('label', {}, 'By', this.#reaction),
      element('label', {}, 'Within', this.#period)),
    this.#list);

  /** @type {Map<string, { items: { bizId: string, count: number }[] | Error, at: Date }>} By choice, so that a late reply cannot show under another. */
  #replies = new Map();
  #type;

  /** @param {TypeStatus} type */
  constructor(type) {
    this.#type = type;
    this.#period.name = 'window';
    this.#reaction.name = 'ranked-by';
    this.#period.onchange = this.#reaction.onchange = () => this.#choose();
  }

  get #window() {
    return this.#period.value === ALL_TIME ? '' : this.#period.value;
  }

  get #choice() {
    return `${this.#window && `&window=${this.#window}`}${this.#reaction.value && `&reaction=${this.#reaction.value}`}`;
  }

  async load() {
    const choice = this.#choice;
    const items = await read(`api/v1/rankings/${this.#type.bizType}?limit=${RANKED}${choice}`).then((reply) => reply.items, (error) => error);
    this.#replies.set(choice, { items, at: new Date() });
  }

  /** @param {TypeStatus} type */
  draw(type) {
    this.#type = type;
    offer(this.#reaction, type.reactions);
    offer(this.#period, type.rankingWindows.length ? [ALL_TIME, ...type.rankingWindows] : []);
    this.#list.replaceChildren(...this.#rows());
  }

  async #choose() {
    this.draw(this.#type);
    await this.load();
    this.draw(this.#type);
  }

  #rows() {
    const reply = this.#replies.get(this.#choice);
    if (!reply) return [note('Loading…')];
    const { items, at } = reply;
    if (items instanceof Error) return [problem(items)];
    return [
      items.length
        ? table(['Item', this.#reaction.value || 'Likes'], items.map((item) => [item.bizId, number(item.count)]))
        : note(this.#window ? `Nothing was liked in the last ${this.#window}.` : 'Nothing is liked yet.'),
      this.#window ? note('A window counts likes once they are flushed.') : '',
      Date.now() - at.getTime() > OLD_MILLIS ? note(`This list is from ${time(at)}.`) : '',
    ];
  }
}

/** @type {Map<string, Ranking>} */
const rankings = new Map();
let loading = false;

/** @param {TypeStatus} type */
export function rankingOf(type) {
  const ranking = rankings.get(type.bizType) ?? new Ranking(type);
  if (!rankings.has(type.bizType)) ranking.draw(type);
  rankings.set(type.bizType, ranking);
  return ranking;
}

/** Does nothing while an earlier round runs. @param {TypeStatus[]} types */
export async function loadRankings(types) {
  if (loading) return;
  loading = true;
  for (const type of types) await rankingOf(type).load();
  loading = false;
}
