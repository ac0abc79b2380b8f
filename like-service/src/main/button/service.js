// The button's two calls to like-service.

/**
 * @typedef {{ liked: boolean, count: number, bizId: string, counts?: Record<string, number>, mine?: string[] }} State
 * @typedef {Error & { status: number, code?: string }} Failure Without a reply there is no status, and every comparison with it is false.
 */

export const PATIENCE = 10_000;

/** @param {string} url @param {string} method @param {string} jwt @param {boolean} keepalive @param {object} [body] */
async function request(url, method, jwt, keepalive, body) {
  const response = await fetch(url, {
    method,
    headers: { ...(jwt && { Authorization: `Bearer ${jwt}` }), ...(body && { 'Content-Type': 'application/json' }) },
    body: JSON.stringify(body),
    keepalive,
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response.json();
  const { detail = `HTTP ${response.status}`, code } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail), { status: response.status, code });
}

/** A type takes all ids of one kind, or none of them. @param {string} id */
export function kindOf(id) {
  if (/^\d{1,19}$/.test(id) && BigInt(id) && BigInt(id) < 2n ** 63n) return 'number';
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(id)) return 'uuid';
  return new Blob([id]).size > 2048 || /[\p{Cc}\p{Cs}]/u.test(id) ? 'invalid' : 'text';
}

/**
 * It goes on when the page is left. Only a number goes in the path, since browsers and proxies rewrite paths.
 * @param {string} url @param {string} jwt @param {string} bizId @param {{ liked: boolean, reaction: string }} click
 * @returns {Promise<State>}
 */
export const setLiked = (url, jwt, bizId, { liked, reaction }) => (kindOf(bizId) === 'number'
  ? request(`${url}/${bizId}${reaction && `?reaction=${encodeURIComponent(reaction)}`}`, liked ? 'PUT' : 'DELETE', jwt, true)
  : request(url, 'POST', jwt, true, { bizId, liked, reaction: reaction || undefined }));

/** @param {string} url @param {string} jwt @param {string[]} bizIds @returns {Promise<{ items: State[], exclusive?: boolean }>} */
export const query = (url, jwt, bizIds) => request(`${url}/query`, 'POST', jwt, false, { bizIds });

/** Whether asking again would get the same answer. @param {Failure} error */
export const isFinal = (error) => error.status < 500 && error.status !== 408 && error.status !== 429;
