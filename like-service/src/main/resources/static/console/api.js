// Calls the service with the admin token. Paths are relative, so the console also works behind a gateway's prefix.

const KEY = 'likes-admin-token';

export const token = {
  get: () => sessionStorage.getItem(KEY),
  set: (/** @type {string} */ value) => sessionStorage.setItem(KEY, value),
  clear: () => sessionStorage.removeItem(KEY),
};

export class Refused extends Error {
  /** @param {number} status @param {string | undefined} detail */
  constructor(status, detail) {
    super(detail ?? `The service answered with HTTP ${status}`);
    this.status = status;
  }
}

/** @param {string} method @param {string} path @param {File} [csv] */
export async function send(method, path, csv) {
  const headers = { 'X-Admin-Token': token.get() ?? '', ...(csv && { 'Content-Type': 'text/csv' }) };
  const response = await fetch(path, { method, headers, body: csv }).catch(() => {
    throw new Error('The service cannot be reached');
  });
  if (!response.ok) throw new Refused(response.status, (await response.json().catch(() => ({}))).detail);
  return response;
}

/** @param {string} method @param {string} path @param {File} [csv] */
export const json = async (method, path, csv) => (await send(method, path, csv)).json();
