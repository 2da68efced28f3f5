import { InputError, LineSplitter, printable } from '@cairn/engine';
import { GatewayError, HEARTBEAT_MS, type LineReply } from '@cairn/protocol';
import { pause, VERSION, type Context } from '@cairn/service';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { LIMITS } from '../../limits';
import type { Api } from '../../api/api';
import type { Connections, Listener } from '../connections';
import { runLine } from './commands';
import { Session } from './session';

/** A connection that is at no table is closed after this long with nothing typed. */
const IDLE_AFTER_MS = 30 * 60_000;
/** How long a client has to read the goodbye before its socket is destroyed. */
const LINGER_MS = 2000;
const GREETING = `Cairn ${VERSION}. Type name NICKNAME to begin, ticket TICKET to come back, or help.`;

/** Serves the menu and the games in lines of text, for `nc` and `cairn join`. */
export async function startTcpServer(
  { settings }: Context,
  api: Api,
  connections: Connections,
): Promise<Listener> {
  const sockets = new Set<Socket>();
  // Half-open sockets let a client pipe lines in, close its end, and still get every answer.
  const server = createServer(
    { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay: HEARTBEAT_MS },
    (socket) => {
      sockets.add(socket.on('close', () => sockets.delete(socket)));
      void serve(socket, api, connections);
    },
  );
  await once(
    server.listen({ host: settings.host, port: settings.tcpPort, backlog: 2048 }),
    'listening',
  );
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

async function serve(socket: Socket, api: Api, connections: Connections): Promise<void> {
  const address = socket.remoteAddress ?? '';
  const session: Session = new Session(api, address, {
    isBehind: () => socket.writableLength > LIMITS.pauseAtUnsentBytes,
    write(reply: LineReply) {
      if (socket.writableLength > LIMITS.cutAtUnsentBytes) socket.destroy();
      if (!socket.writable || (reply.text === '' && !session.wantsJson)) return;
      socket.write(`${session.wantsJson ? JSON.stringify(reply) : printable(reply.text)}\n`);
      if (reply.type !== 'bye') return;
      socket.end();
      setTimeout(() => socket.destroy(), LINGER_MS);
    },
  });
  let heardAtMs = performance.now();
  const heartbeat = setInterval(() => {
    session.say({ type: 'heartbeat', text: '' });
    if (!session.isAtTable && performance.now() - heardAtMs > IDLE_AFTER_MS)
      session.say({ type: 'bye', text: 'Nothing was typed for half an hour. Goodbye.' });
  }, HEARTBEAT_MS);
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    clearInterval(heartbeat);
    session.close();
  });

  try {
    const overLimit = connections.admit(address, socket);
    if (overLimit) throw overLimit;
    session.say({ type: 'info', text: GREETING });
    for await (const line of readLines(socket)) {
      if (!socket.writable) return;
      heardAtMs = performance.now();
      if (/^[A-Z]+ \S+ HTTP\/\d/.test(line))
        throw new InputError(
          'this port takes lines of text; the web page and HTTP are on the other one',
        );
      await api
        .countLine(session.id)
        .then(() => runLine(session, line))
        .catch((error) => refuse(session, error));
    }
    await session.settled();
    socket.end();
  } catch (error) {
    if (!socket.writable) return;
    const { refused, message }: GatewayError = api.refusal(error);
    session.say({ type: 'bye', refused, text: `error: ${message}` });
  }
}

/** Sends a refusal. A client over its rate limit is slowed to a line a second, by not reading from it. */
async function refuse(session: Session, error: unknown): Promise<void> {
  session.refuse(error);
  if (error instanceof GatewayError && error.refused === 'TOO_FAST') await pause(1000);
}

/** A line is read only once the one before it has been answered. */
async function* readLines(socket: Socket): AsyncGenerator<string> {
  const splitter = new LineSplitter('this connection', LIMITS.messageBytes);
  for await (const piece of socket.setEncoding('utf8').iterator({ destroyOnReturn: false }))
    yield* splitter.push(piece);
  yield* splitter.end();
}
