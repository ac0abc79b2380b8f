// Who the user is, and since when that is certain.
import { PATIENCE } from './service.js';

/** @typedef {string | null | undefined | (() => string | null | undefined | Promise<string | null | undefined>)} Token */

let moment = 0;

/** Puts events in order: every name that ends in "at" holds one of its values. */
export const now = () => ++moment;

export const session = {
  /** @type {Token} For buttons without their own. */
  token: undefined,
  /** What a token function gave last, and when it was asked. All functions on a page give the same user's token. */
  jwt: '',
  jwtAt: 0,
  /** When the page last said that the user may have changed. */
  refreshedAt: 0,
  /** When the user last left the page, perhaps to sign in elsewhere as someone else. */
  leftAt: 0,
};

/** @type {Set<import('./element.js').LikeButton>} Those that show an item. */
export const buttons = new Set();

/** The claims that providers change when they renew a token. */
const RENEWED = /^(exp|iat|nbf|jti|nonce|at_hash|aio|rh|uti|xms_ftd|fva)$/;

/**
 * A name for the token's user, which stays the same when the token is renewed. The subject alone would not do: the
 * service may read the user from any claim, and some sites give everyone one subject.
 * @param {string} jwt
 */
export function userOf(jwt) {
  try {
    const claims = JSON.parse(atob(jwt.split('.')[1].replace(/-/g, '+').replace(/_/g, '/')));
    return JSON.stringify(Object.entries(claims).filter(([name]) => !RENEWED.test(name)));
  } catch {
    return jwt;
  }
}

/** Turns the buttons to this token's user, unless a later call of the function has answered. @param {string} jwt @param {number} at */
export function adopt(jwt, at) {
  if (at < session.jwtAt) return;
  const changed = jwt !== session.jwt;
  Object.assign(session, { jwt, jwtAt: at });
  if (changed) buttons.forEach((button) => button.bind());
}

/** Empty without a token. It fails if a token function throws or takes too long. @param {Token} token */
export async function jwtOf(token) {
  if (typeof token !== 'function') return token || '';
  const at = now();
  /** @type {Promise<never>} */
  const timeout = new Promise((_, fail) => setTimeout(fail, PATIENCE));
  try {
    const jwt = await Promise.race([(async () => token())(), timeout]) || '';
    adopt(jwt, at);
    return jwt;
  } catch (error) {
    throw error ?? new Error('The token function gave no answer');
  }
}
