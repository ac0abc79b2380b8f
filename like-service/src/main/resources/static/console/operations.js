// Runs one operation at a time, and says how long it has waited, and for what. Its progress comes with the status.
import { ACTIONS } from './actions.js';
import { NoReply } from './api.js';
import { byId, element, note, problem, time } from './dom.js';

const UNFINISHED = 'The operation may still be running. It is safe to repeat.';

/** Shows the wait until the function that it returns is called. @param {AbortController} request */
function showWaiting(request) {
  const started = Date.now();
  const [text, stop] = /** @type {Iterable<HTMLElement>} */ (byId('waiting').children);
  const draw = () => {
    const trouble = byId('problem').textContent;
    text.textContent = `Waiting for ${Math.round((Date.now() - started) / 1000)} s. ${trouble ? `This may be why: ${trouble}` : ''}`;
  };
  const timer = setInterval(draw, 1000);
  draw();
  stop.onclick = () => request.abort();
  byId('waiting').hidden = false;
  return () => {
    clearInterval(timer);
    byId('waiting').hidden = true;
  };
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
export async function operate(form, button) {
  const values = new FormData(form, button);
  const action = String(values.get('action'));
  const title = `${button?.textContent}${['flush', 'backup', 'merge', 'erase', 'block', 'unblock', 'drop', 'drop-first'].includes(action) ? '' : `: ${values.get('type')}`}`;
  /** @type {NodeListOf<HTMLButtonElement>} */
  const controls = form.querySelectorAll('[name=action]');
  const request = new AbortController();
  const endWaiting = showWaiting(request);
  controls.forEach((control) => (control.disabled = true));
  button?.parentElement?.after(byId('report'));
  byId('outcome').replaceChildren(element('h3', {}, title));
  const result = await ACTIONS[action](values, request.signal).catch((error) => {
    if (request.signal.aborted) return [note(`You stopped waiting. ${UNFINISHED}`)];
    return [problem(error instanceof NoReply ? `${error.message} ${UNFINISHED}` : error)];
  });
  // The operator may have gone on to another field meanwhile.
  const hasFocus = document.activeElement === document.body || document.activeElement === button || byId('report').contains(document.activeElement);
  endWaiting();
  byId('outcome').replaceChildren(element('h3', {}, `${title}, at ${time()}`), ...result);
  controls.forEach((control) => (control.disabled = false));
  if (!hasFocus) return;
  byId('report').scrollIntoView({ block: 'nearest' });
  button?.focus();
}
