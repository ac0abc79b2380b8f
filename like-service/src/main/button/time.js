// Puts events in order, and gathers those that come in a rush.

let moment = 0;

/** The time, but never the same twice. Every name that ends in "at" holds one of its values. @param {number} after */
export const now = (after = 0) => (moment = Math.max(Date.now(), moment + 0.01, after + 0.01));

/** Returns a function that has the work done once calls pause, and at the latest after `longest`. @param {() => void} work @param {number} pause @param {number} longest */
export function gathered(work, pause, longest) {
  let [soon, latest] = [0, 0];
  const run = () => {
    [soon, latest].forEach(clearTimeout);
    latest = 0;
    work();
  };
  return () => {
    clearTimeout(soon);
    soon = setTimeout(run, pause);
    latest ||= setTimeout(run, longest);
  };
}
