// What the service has said of one item and user, and what clicks would make of it.

/**
 * @import { State } from './service.js'
 * @typedef {{ reaction: string, liked: boolean }} Choice
 */

/** A type without reactions has one whose name is empty. Names are in lower case. */
export class Tally {
  /** @type {Map<string, number>} Empty until the item has loaded. */
  counts = new Map();
  /** @type {string[]} */
  mine = [];
  /** Whether giving one reaction takes the others back. */
  exclusive = false;
  locked = false;

  /** @param {State} state */
  readCounts({ count, counts = { '': count } }) {
    this.counts = new Map(Object.entries(counts).map(([name, count]) => [name.toLowerCase(), count]));
  }

  /** @param {State} state */
  readMine({ liked, mine = liked ? [''] : [] }) {
    this.mine = mine.map((name) => name.toLowerCase());
  }

  /** A button that names no reaction gives the first. @param {string} reaction */
  nameOf(reaction) {
    return reaction || ([...this.counts.keys()][0] ?? '');
  }

  /** The last of these clicks that decides whether the user holds this reaction. @template {Choice} C @param {string} reaction @param {C[]} clicks */
  decider(reaction, clicks) {
    return clicks.findLast((click) => this.nameOf(click.reaction) === this.nameOf(reaction) || (this.exclusive && click.liked));
  }

  /** The reaction after these clicks. It has no count if the item has not loaded. @param {string} reaction @param {Choice[]} clicks */
  after(reaction, clicks) {
    const name = this.nameOf(reaction);
    const click = this.decider(name, clicks);
    const held = this.mine.includes(name);
    const liked = click ? click.liked && this.nameOf(click.reaction) === name : held;
    const count = this.counts.get(name);
    return { liked, count: count === undefined ? count : Math.max(0, count + +liked - +held) };
  }

  /** The reactions that the user would hold after one list of clicks, and not after the other. @param {Choice[]} some @param {Choice[]} others */
  differing(some, others) {
    return [...this.counts.keys()].filter((name) => this.after(name, some).liked !== this.after(name, others).liked);
  }
}
