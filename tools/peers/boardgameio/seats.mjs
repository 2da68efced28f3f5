import { Client, LobbyClient } from 'boardgame.io/dist/cjs/client.js';
import { SocketIO } from 'boardgame.io/dist/cjs/multiplayer.js';
import { SEATS } from '../pebbles.mjs';
import { game } from './game.mjs';

/**
 * @param {string} url
 * @returns {Promise<import('../load.mjs').Seat[]>} The seats of a new match, all connected.
 */
export async function openMatch(url) {
  const lobby = new LobbyClient({ server: url });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: SEATS });
  const seats = [];
  while (seats.length < SEATS) {
    const playerName = `player${seats.length + 1}`;
    const ticket = await lobby.joinMatch(game.name, matchID, { playerName });
    seats.push(await sit(url, matchID, ticket));
  }
  return seats;
}

/**
 * @param {string} url
 * @param {string} matchID
 * @param {{ playerID: string, playerCredentials: string }} ticket
 * @returns {Promise<import('../load.mjs').Seat>}
 */
async function sit(url, matchID, { playerID, playerCredentials }) {
  const client = Client({
    game,
    numPlayers: SEATS,
    matchID,
    playerID,
    credentials: playerCredentials,
    debug: false,
    // Each seat has its own WebSocket, as a real player would, and skips long polling.
    multiplayer: SocketIO({
      server: url,
      socketOpts: { forceNew: true, transports: ['websocket'] },
    }),
  });

  // A move has no reply. Its answer is the first state in which the server has counted it.
  let sent = 0;
  let answer;
  client.subscribe((state) => {
    if (state?.G.turns[playerID] === sent) answer?.();
  });
  await new Promise((resolve) => {
    answer = resolve;
    client.start();
  });

  return {
    discard: (slot) =>
      new Promise((resolve) => {
        sent++;
        answer = resolve;
        client.moves.discard(slot);
      }),
  };
}
