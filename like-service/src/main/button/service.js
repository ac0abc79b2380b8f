// The button's calls to like-service, and to a site's own route.
import { PATIENCE } from './limits.js';

/**
 * @typedef {{ liked: boolean, count: number, bizId: string, counts?: Record<string, number>, mine?: string[], locked?: boolean }} State
 * @typedef {Error & { status: number, code?: string }} Failure Without a reply there is no status, and every comparison with it is false.
 * @typedef {{ url: string, bizType: string | null }} Action A site's own route for clicks.
 */

/** @param {string} url @param {string} jwt @param {object} [body] @param {RequestInit} [options] */
async function request(url, jwt, body, options) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...(jwt && { Authorization: `Bearer ${jwt}` }), ...(body && { 'Content-Type': 'application/json' }) },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE),
    ...options,
  });
  if (response.ok) return { ...await response.json(), anonymous: response.headers.has('X-Anonymous') };
  const { detail = `HTTP ${response.status}`, code } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail), { status: response.status, code });
}

/** Only then do cookies go along, from which a gateway may know the user. @param {string} url */
export const isOwnOrigin = (url) => new URL(url, location.href).origin === location.origin;

/** A type takes all ids of one kind, or none of them. @param {string} id */
export function kindOf(id) {
  if (/^\d{1,19}$/.test(id) && BigInt(id) && BigInt(id) < 2n ** 63n) return 'number';
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) return 'uuid';
  return new Blob([id]).size > 2048 || /[\p{Cc}\p{Cs}]/u.test(id) ? 'invalid' : 'text';
}

/**
 * It goes on when the page is left. The id goes in the body: proxies rewrite paths, and each new address needs a preflight.
 * @param {string} url @param {string} jwt @param {string} bizId @param {{ liked: boolean, reaction: string, action?: Action }} click
 * @returns {Promise<State>}
 */
export function setLiked(url, jwt, bizId, { liked, reaction, action }) {
  const keepalive = true;
  if (action) return request(action.url, '', { bizType: action.bizType, bizId, liked, reaction: reaction || null }, { keepalive, credentials: 'include' });
  return request(url, jwt, { bizId, liked, reaction: reaction || undefined }, { keepalive });
}

/** @param {string} url @param {string} jwt @param {string[]} bizIds @returns {Promise<{ items: State[], exclusive?: boolean, anonymous: boolean }>} */
export const query = (url, jwt, bizIds) => request(`${url}/query`, jwt, { bizIds });

/** @param {string} service @returns {Promise<{ token: string }>} */
export const newVisitor = (service) => request(`${service}/api/v1/visitors`, '');

/** @param {string} service @param {string} jwt @param {string} visitor */
export const claim = (service, jwt, visitor) => request(`${service}/api/v1/me/claim`, jwt, { visitor });

/** Whether asking again would get the same answer. @param {Failure} error */
export const isFinal = (error) => error.status < 500 && error.status !== 408 && error.status !== 429;

/** What the service would say to a click without a user. */
export const signInNeeded = () => Object.assign(new Error('No user'), { status: 401, code: 'unauthenticated' });
