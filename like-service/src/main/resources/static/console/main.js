// Signs the operator in, and keeps the status fresh.
import { Refused, json, token } from './api.js';
import { byId, formById } from './dom.js';
import { lookUp } from './lookup.js';
import { operate } from './operations.js';
import { drawStatus } from './status.js';

const REFRESH_MILLIS = 1500;
let timer = 0;

/** @param {boolean} signedIn @param {string} trouble */
function show(signedIn, trouble = '') {
  byId('sign-in').hidden = signedIn;
  byId('console').hidden = byId('sign-out').hidden = !signedIn;
  byId('problem').hidden = !trouble;
  byId('problem').textContent = trouble;
}

async function refresh() {
  if (!token.get()) return;
  try {
    await drawStatus(await json('GET', 'admin/v1/status'));
    show(token.get() !== null);
  } catch (error) {
    const denied = error instanceof Refused && error.status === 401;
    if (denied) token.clear();
    show(!denied, denied ? 'That is not the admin token.' : `${error instanceof Error ? error.message : error}. The figures below are old.`);
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MILLIS);
}

/** @param {string} id @param {(form: HTMLFormElement, button: HTMLElement | null) => unknown} handle */
function onSubmit(id, handle) {
  formById(id).addEventListener('submit', (event) => {
    event.preventDefault();
    handle(formById(id), event.submitter);
  });
}

onSubmit('sign-in', (form) => {
  token.set(String(new FormData(form).get('token')).trim());
  form.reset();
  refresh();
});
onSubmit('lookup', (form) => lookUp(new FormData(form)));
onSubmit('operations', operate);
byId('sign-out').addEventListener('click', () => {
  token.clear();
  location.reload();
});
refresh();
