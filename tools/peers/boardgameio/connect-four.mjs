import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { drop, openColumns, setUp } from '../connect-four.mjs';
import { openClients } from './seats.mjs';

/** @type {import('boardgame.io').Game} */
export const game = {
  name: 'connect-four',
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
  setup: setUp,
  moves: {
    drop: {
      // A move counts once the server has applied it, so the client does not predict it.
      client: false,
      move: ({ G }, column) => (openColumns(G).includes(column) ? drop(G, column) : INVALID_MOVE),
    },
  },
};

/**
 * A match has one move in flight, so the load treats it as one seat, which moves through each client in turn.
 * @param {string} url
 * @returns {Promise<import('../load.mjs').Seat[]>}
 */
export async function openMatch(url) {
  const clients = await openClients(url, game, 2);
  let moves = 0;
  let onState;
  for (const client of clients) client.subscribe(() => onState?.());
  // The move is over when the other player knows that it is their turn.
  const move = () =>
    new Promise((resolve) => {
      const [mover, other] = [clients[moves % 2], clients[++moves % 2]];
      onState = () => other.getState().ctx.turn > moves && resolve();
      const open = openColumns(mover.getState().G);
      mover.moves.drop(open[Math.floor(Math.random() * open.length)]);
    });
  return [{ move }];
}
