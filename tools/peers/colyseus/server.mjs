import { Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { LOOPBACK, serveParent } from '../child.mjs';
import { PebblesRoom } from './room.mjs';

const transport = new WebSocketTransport();
const server = new Server({ transport });
server.define('pebbles', PebblesRoom);
await server.listen(0, LOOPBACK);
serveParent(transport.server);
