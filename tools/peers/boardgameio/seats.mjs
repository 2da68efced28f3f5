import { Client, LobbyClient } from 'boardgame.io/dist/cjs/client.js';
import { SocketIO } from 'boardgame.io/dist/cjs/multiplayer.js';
import { SEATS } from '../pebbles.mjs';
import { game as pebbles } from './game.mjs';

/** @typedef {ReturnType<typeof Client>} GameClient */

/**
 * @param {string} url
 * @returns {Promise<import('../load.mjs').Seat[]>} The seats of a new Pebble match, all connected.
 */
export async function openMatch(url) {
  return (await openClients(url, pebbles, SEATS)).map(seatOf);
}

/**
 * Starts a match, and resolves to a client for each seat once all have the first state.
 * @param {string} url
 * @param {import('boardgame.io').Game} game
 * @param {number} numPlayers
 * @returns {Promise<GameClient[]>}
 */
export async function openClients(url, game, numPlayers) {
  const lobby = new LobbyClient({ server: url });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers });
  const clients = [];
  while (clients.length < numPlayers) {
    const playerName = `player${clients.length + 1}`;
    const { playerID, playerCredentials } = await lobby.joinMatch(game.name, matchID, {
      playerName,
    });
    const client = Client({
      game,
      numPlayers,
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
    const unsubscribe = await new Promise((resolve) => {
      const stop = client.subscribe((state) => state && resolve(stop));
      client.start();
    });
    unsubscribe();
    clients.push(client);
  }
  return clients;
}

/**
 * @param {GameClient} client
 * @returns {import('../load.mjs').Seat}
 */
function seatOf(client) {
  // A move has no reply. Its answer is the first state in which the server has counted it.
  let sent = 0;
  let answer;
  client.subscribe((state) => {
    if (state?.G.turns[client.playerID] === sent) answer?.();
  });
  return {
    move: (slot) =>
      new Promise((resolve) => {
        sent++;
        answer = resolve;
        client.moves.discard(slot);
      }),
  };
}
