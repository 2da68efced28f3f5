import type { Command, Redis as Server } from 'ioredis';
import { connect as connectTcp, isIP } from 'node:net';
import { connect as connectTls, type ConnectionOptions } from 'node:tls';

/** A connection with a command unanswered for this long is treated as dead, and is reopened. */
export const SILENCE_MS = 5000;
/** The timeout allows for uploads over a link as slow as this: 1 Mbit/s. */
const SLOWEST_BYTES_PER_MS = 125;
const REFUSAL_WAIT_MS = 1000;

/** Node sends the server's name (SNI) only if it is told to, and the name may not be an IP address. */
export function tlsOptions(host: string): ConnectionOptions {
  return isIP(host) ? {} : { servername: host };
}

/**
 * Extends the socket timeout by the time that the oldest unanswered command may need to upload.
 * Redis sends nothing until a whole command has arrived, and buffers hide the upload's progress. A
 * getter works because ioredis reads `socketTimeout` each time that it starts to wait, which it
 * does after every byte received.
 */
export function allowForUploads(server: Server): void {
  let measured: unknown;
  let uploadMs = 0;
  Object.defineProperty(server.options, 'socketTimeout', {
    enumerable: true,
    get(): number {
      const oldest = server.commandQueue.peekFront()?.command as Command | undefined;
      if (oldest !== measured) uploadMs = Math.floor(sizeOf(oldest) / SLOWEST_BYTES_PER_MS);
      measured = oldest;
      return SILENCE_MS + uploadMs;
    },
  });
}

function sizeOf(command: Command | undefined): number {
  let bytes = 0;
  for (const argument of command?.args ?? [])
    if (typeof argument === 'string' || Buffer.isBuffer(argument)) bytes += argument.length;
  return bytes;
}

/**
 * A Redis in protected mode, or with too many clients, says so and hangs up at once. ioredis is writing
 * at that moment, and reports only a broken pipe. This connects without writing, and passes the reason on.
 */
export function readRefusal(server: Server, onRefusal: (error: Error) => void): void {
  const { host, port, tls } = server.options;
  const address = { host, port: port! };
  const socket = tls ? connectTls({ ...address, ...tlsOptions(host!) }) : connectTcp(address);
  socket.unref().setTimeout(REFUSAL_WAIT_MS, () => socket.destroy());
  socket.on('error', () => undefined);
  socket.once('data', (bytes: Buffer) => {
    socket.destroy();
    const reason = /^-(.+)/.exec(String(bytes))?.[1];
    if (reason) onRefusal(new Error(reason.trim()));
  });
}
