// Writes "Demo user 1 and 12 others" under each article, from one request for the page. Nothing waits for it.
import { api } from './api.js';
import { find } from './dom.js';

/** @typedef {{ newest: string, others: number }} Likers */

let loading = false;

/** @param {Likers} [likers] */
function sentence(likers) {
  if (!likers) return 'Nobody likes this yet';
  const { newest, others } = likers;
  return others ? `${newest} and ${others.toLocaleString('en')} ${others === 1 ? 'other' : 'others'}` : `${newest} likes this`;
}

/** Does nothing while an earlier request is under way. If like-service is down, the lines stay empty. */
export async function updateLikers() {
  const cards = [...document.querySelectorAll('article')].filter((card) => card.querySelector('.likers'));
  if (loading || !cards.length) return;
  loading = true;
  const reply = await api(`api/likers?articles=${cards.map((card) => card.dataset.id)}`).catch(() => null);
  loading = false;
  for (const card of cards) find(card, '.likers').textContent = reply ? sentence(reply.data[card.dataset.id ?? '']) : '';
}
