import { Server } from 'boardgame.io/dist/cjs/server.js';
import { LOOPBACK, serveParent } from '../child.mjs';
import { game as connectFour } from './connect-four.mjs';
import { game } from './game.mjs';

// boardgame.io logs a refused move and does not tell the client, so the log must end the run.
const logError = console.error;
console.error = (...parts) => {
  logError(...parts);
  if (parts[0] === 'ERROR:') process.exit(1);
};

// With no `db`, matches are kept in memory.
const server = Server({ games: [game, connectFour], origins: false });
// This is the only way to set the host: `port` is passed unchanged to Node's `listen`.
const { appServer } = await server.run({ port: { host: LOOPBACK, port: 0 } });
serveParent(appServer);
