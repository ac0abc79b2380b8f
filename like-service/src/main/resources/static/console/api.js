// Calls the service with the admin token. Paths are relative, so the console also works behind a gateway's prefix.

const KEY = 'likes-admin-token';

/** The service answers a read within 3 s, even while one of its servers is down. */
const READ_PATIENCE_MILLIS = 6000;

export const token = {
  get: () => sessionStorage.getItem(KEY),
  set: (/** @type {string} */ value) => sessionStorage.setItem(KEY, value),
  clear: () => sessionStorage.removeItem(KEY),
};

export class Refused extends Error {
  /** @param {number} status @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** No whole reply came from the service itself. */
export class NoReply extends Error {}

/**
 * @template T
 * @param {string} path @param {RequestInit} request @param {(response: Response) => Promise<T>} read
 */
export async function send(path, request, read) {
  let response;
  try {
    response = await fetch(path, { ...request, headers: { ...request.headers, 'X-Admin-Token': token.get() ?? '' } });
    if (response.ok) return await read(response);
  } catch (error) {
    if (error instanceof DOMException && error.name === 'TimeoutError') throw new NoReply('like-service does not answer.');
    throw new NoReply(response ? 'The reply of like-service broke off, or cannot be read.' : 'like-service cannot be reached.');
  }
  const { detail } = await response.json().catch(() => ({}));
  throw detail ? new Refused(response.status, detail) : new NoReply(`like-service cannot be reached: a proxy answered with HTTP ${response.status}.`);
}

/** An id goes in the query, as a browser or a proxy may rewrite a path. @param {'bizId' | 'userId'} name @param {string} id */
export function idInQuery(name, id) {
  if (!id) throw new Error('Enter an id first.');
  return `${name}=${encodeURIComponent(id)}`;
}

/** @param {object} value @returns {RequestInit} */
export const jsonBody = (value) => ({ method: 'POST', body: JSON.stringify(value), headers: { 'Content-Type': 'application/json' } });

/** A request that changes nothing, and so can be given up. @param {string} path @param {RequestInit} [request] */
export const read = (path, request) => send(path, { ...request, signal: AbortSignal.timeout(READ_PATIENCE_MILLIS) }, (response) => response.json());

/** An operation, which may take hours. @param {string} path @param {RequestInit} request */
export const post = (path, request) => send(path, { ...request, method: 'POST' }, (response) => response.json());

/** The same for one that sets. @param {string} path @param {RequestInit} request */
export const put = (path, request) => send(path, { ...request, method: 'PUT' }, (response) => response.json());

/** The same for one that removes. @param {string} path @param {AbortSignal} signal */
export const remove = (path, signal) => send(path, { method: 'DELETE', signal }, (response) => response.json());
