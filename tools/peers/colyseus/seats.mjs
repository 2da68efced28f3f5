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
  return [host, ...guests].map((room) => {
    // A dropped connection should end the run, and attempts to reconnect would log to standard output.
    room.reconnection.enabled = false;
    // A request rejects if the room throws, so a refusal ends the run too.
    return { move: (slot) => room.request('discard', slot) };
  });
}
