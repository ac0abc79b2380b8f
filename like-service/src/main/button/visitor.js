// Someone who likes without an account. The browser keeps their token, and their likes go to whoever signs in next.
import { BETWEEN_CLAIMS_MILLIS } from './limits.js';
import { claim, isFinal, newVisitor } from './service.js';
import { read, write } from './shared.js';
import { buttons, claimsOf, isSignedInElsewhere } from './user.js';

/** @type {Map<string, Promise<unknown>>} The requests under way, and claims that were refused, so that none is sent twice. */
const asked = new Map();

/** @param {string} service @returns {string} */
export const visitorOf = (service) => (!isSignedInElsewhere() && read(`visitor ${service}`)) || '';

/** @param {string} jwt */
export const isVisitor = (jwt) => /^~visitor-/.test(claimsOf(jwt)?.sub);

const update = () => buttons.forEach((button) => button.update());

/** @param {string} service @param {string} [token] */
function keep(service, token) {
  write(`visitor ${service}`, token);
  update();
}

/** For a token that the service has refused, or that has been claimed. @param {string} service @param {string} token */
export function forget(service, token) {
  if (read(`visitor ${service}`) === token) keep(service);
}

/** The visitor's token, which the first click asks for. @param {string} service */
export async function becomeVisitor(service) {
  // As a new visitor, someone who has signed in could like twice.
  if (!isSignedInElsewhere() && !visitorOf(service) && !asked.has(service)) {
    // Another page may have been quicker.
    asked.set(service, newVisitor(service).then(({ token }) => keep(service, visitorOf(service) || token)).finally(() => asked.delete(service)));
  }
  await asked.get(service);
  return visitorOf(service);
}

/** Gives the visitor's likes to this user, and says whether it has sent that claim. After an outage a later call sends it again. @param {string} service @param {string} jwt */
export async function claimFor(service, jwt) {
  const token = read(`visitor ${service}`);
  const key = `${token} ${jwt}`;
  const isNew = token && !asked.has(key);
  if (isNew) {
    asked.set(key, claim(service, jwt, token).then(() => forget(service, token), (error) => {
      if (error.status === 400) forget(service, token);
      if (!isFinal(error)) setTimeout(() => asked.delete(key) && update(), BETWEEN_CLAIMS_MILLIS);
    }));
  }
  await asked.get(key);
  return isNew;
}
