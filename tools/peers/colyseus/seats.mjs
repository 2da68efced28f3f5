import { Client } from '@colyseus/sdk';
import { SEATS } from '../pebbles.mjs';

/**
 * @param {string} url
 * @returns {Promise<import('../load.mjs').Seat[]>} The seats of a new match, all connected.
 */
export async function openMatch(url) {
  const client = new Client(url);
  const host = await client.create('pebbles');
  const guests = await Promise.all(
    Array.from({ length: SEATS - 1 }, () => client.joinById(host.roomId)),
  );
  // A request rejects if the room throws, so a refusal ends the run.
  return [host, ...guests].map((room) => ({ discard: (slot) => room.request('discard', slot) }));
}
