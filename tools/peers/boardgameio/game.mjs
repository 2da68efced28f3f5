import { ActivePlayers, INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { SEATS, setUp, takeTurn } from '../pebbles.mjs';

/** @type {import('boardgame.io').Game} */
export const game = {
  name: 'pebbles',
  // All seats play at once in a turn that never ends, whose undo history would grow without limit.
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,

  setup: ({ random }) => ({ table: setUp(random.Number), turns: new Array(SEATS).fill(0) }),

  moves: {
    discard: {
      // A client cannot see into the bags, so it has nothing to predict.
      client: false,
      // Seats do not wait for each other, so most moves are sent from an outdated state.
      ignoreStaleStateID: true,
      move({ G, playerID, random, events }, slot) {
        const turn = takeTurn(G.table, Number(playerID), slot, random.Number);
        if (!turn) return INVALID_MOVE;
        G.turns[playerID]++;
        if (turn.won) events.endGame({ winner: playerID });
      },
    },
  },

  playerView: ({ G, playerID }) => ({ hand: G.table.players[playerID]?.hand, turns: G.turns }),
};
