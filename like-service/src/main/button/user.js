// Who the user is, and since when that is certain. The site's pages tell each other when that changes.
import { PATIENCE } from './limits.js';
import { digest, read, write } from './shared.js';
import { now } from './time.js';

/** @typedef {string | null | undefined | (() => string | null | undefined | Promise<string | null | undefined>)} Token */

export const session = {
  /** @type {Token} For buttons without their own. */
  token: undefined,
  /** What a token function gave last, and when it was asked. All functions on a page give the same user's token. */
  jwt: '',
  jwtAt: 0,
  /** Whether a token function has said that nobody is signed in, since the page last said that the user may have changed. */
  signedOut: false,
  refreshedAt: 0,
  /** When the user last left the page, perhaps to sign in elsewhere as someone else. */
  leftAt: 0,
};

/** @type {Set<import('./element.js').LikeButton>} Those that show an item. */
export const buttons = new Set();

export const bindAll = () => buttons.forEach((button) => button.bind());

/** The claims that providers change when they renew a token. */
const RENEWED = /^(exp|iat|nbf|jti|nonce|at_hash|aio|rh|uti|xms_ftd|fva)$/;

/** @type {Map<string, string>} Each user's token that lasts longest. */
const tokens = new Map();

/** @type {{ person: string, at: number } | undefined} Whom this page has last named to the others. */
let named;

/** @param {string} jwt @returns {Record<string, any> | undefined} */
export function claimsOf(jwt) {
  try {
    return JSON.parse(atob(jwt.split('.')[1].replaceAll('-', '+').replaceAll('_', '/')));
  } catch {
    return undefined;
  }
}

/**
 * A name for the token's user, which stays the same when the token is renewed. The subject alone would not do: the
 * service may read the user from any claim, and some sites give everyone one subject.
 * @param {string} jwt
 */
export function userOf(jwt) {
  const claims = claimsOf(jwt);
  return claims ? JSON.stringify(claims, (name, value) => (RENEWED.test(name) ? undefined : value)) : jwt;
}

/** The same across pages, whose tokens for one person may differ in more claims. @param {string} jwt */
export const personOf = (jwt) => jwt && `${digest(`${claimsOf(jwt)?.sub}`)}`;

/** Notes a token, and returns its user. @param {string} jwt */
export function meet(jwt) {
  const user = userOf(jwt);
  if (!(claimsOf(tokenOf(user))?.exp > claimsOf(jwt)?.exp)) tokens.set(user, jwt);
  return user;
}

/** @param {string} user */
export const tokenOf = (user) => tokens.get(user) ?? '';

/** Tells the other pages who is signed in, if that is news to this page. @param {string} jwt */
function announce(jwt) {
  const person = personOf(jwt);
  if (person === named?.person) return;
  named = { person, at: now() };
  write('user', { person, leftAt: person ? read('user')?.leftAt : named.at });
}

/** Whether another page has since seen this token's user sign out. A page that Back restores still has their token. @param {string} jwt */
export function hasLeft(jwt) {
  const { person, leftAt } = read('user') ?? {};
  return !!named && leftAt > named.at && named.person === personOf(jwt) && person !== named.person;
}

/** Whether another page has seen someone sign in, since this one said that nobody is. */
export const isSignedInElsewhere = () => named?.person === '' && !!read('user')?.person;

/** Turns the buttons to this token's user, unless a later call of the function has answered. @param {string} jwt @param {number} at */
export function adopt(jwt, at) {
  if (at < session.jwtAt) return false;
  session.jwt = jwt;
  session.jwtAt = at;
  meet(jwt);
  bindAll();
  return true;
}

/** The token of the page's user. A click whose button has gone may be the last to have a token function. @param {Token[]} ofClicks */
export function askForUser(ofClicks) {
  const own = [...[...buttons].map((button) => button.token), session.token].filter(Boolean);
  const token = (own.length ? own : ofClicks).find((each) => typeof each === 'function') ?? own[0];
  // A page that only shows counts says nothing of the user.
  if (typeof token !== 'function' && (token || session.token !== undefined || [...buttons].some((button) => button.signedOut))) announce(token || '');
  bindAll();
  return jwtOf(token);
}

/** Empty without a user. It fails if a token function throws or takes too long. @param {Token} token */
export async function jwtOf(token) {
  if (typeof token !== 'function') return token && !hasLeft(token) ? token : '';
  const at = now();
  /** @returns {Promise<never>} */
  const timeout = () => new Promise((_, fail) => setTimeout(fail, PATIENCE));
  const jwt = await Promise.race([token(), timeout()]).catch((error) => {
    throw error ?? new Error('No token');
  }) || '';
  if (adopt(jwt, at)) {
    session.signedOut = !jwt;
    announce(jwt);
  }
  return jwt;
}
