import { LineSplitter } from '@cairn/engine';
import { HEARTBEAT_MS, lineReplySchema, type LineReply } from '@cairn/protocol/gateway';
import { connect, type Socket } from 'node:net';

const MAX_LINE_LENGTH = 4 * 1024 * 1024;

/** One connection to a gateway's TCP server, in its JSON mode. */
export class Connection {
  private readonly socket: Socket;

  constructor(host: string, port: number) {
    this.socket = connect({ host, port, noDelay: true }).setEncoding('utf8');
    // A broken connection may never close, so missing heartbeats count as a failure.
    this.socket.setTimeout(2.5 * HEARTBEAT_MS, () =>
      this.socket.destroy(new Error('it does not answer')),
    );
    this.send('json');
  }

  send(text: string): void {
    if (this.socket.writable) this.socket.write(`${text}\n`);
  }

  /** Closes the sending side. The server answers what it has received, and then closes too. */
  finish(): void {
    this.socket.end();
  }

  /** Yields the greeting and then each reply. Throws if the connection fails or the server is not a gateway. */
  async *replies(): AsyncGenerator<LineReply> {
    const splitter = new LineSplitter('the server', MAX_LINE_LENGTH);
    let greeted = false;
    for await (const piece of this.socket) {
      for (const text of splitter.push(piece)) {
        if (greeted) {
          // Unknown replies are ignored, because a newer gateway may add types.
          const { data: reply } = lineReplySchema.safeParse(JSON.parse(text));
          if (reply) yield reply;
        } else if (text.startsWith('Cairn ')) {
          greeted = true;
          yield { type: 'info', text };
        } else {
          throw new Error(
            text.startsWith('error: ') ? text.slice(7) : "that is not a Cairn server's TCP port",
          );
        }
      }
    }
  }
}
