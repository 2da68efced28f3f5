import { LineSplitter } from '@cairn/engine';
import { HEARTBEAT_MS, lineReplySchema, type LineReply } from '@cairn/protocol/gateway';
import { connect, type Socket } from 'node:net';

const MAX_LINE_LENGTH = 4 * 1024 * 1024;

/** One connection to a gateway's TCP door, in its JSON mode. */
export class Line {
  private readonly socket: Socket;

  constructor(host: string, port: number) {
    this.socket = connect({ host, port, noDelay: true }).setEncoding('utf8');
    // A connection that is cut may never close. It only falls silent.
    this.socket.setTimeout(2.5 * HEARTBEAT_MS, () =>
      this.socket.destroy(new Error('it does not answer')),
    );
    this.send('json');
  }

  send(text: string): void {
    if (this.socket.writable) this.socket.write(`${text}\n`);
  }

  /** The server answers what has been sent, and then closes. */
  finish(): void {
    this.socket.end();
  }

  /** The first is the greeting. Throws if the connection fails, or if the other end is no gateway. */
  async *replies(): AsyncGenerator<LineReply> {
    const splitter = new LineSplitter('the server', MAX_LINE_LENGTH);
    let greeted = false;
    for await (const piece of this.socket) {
      for (const text of splitter.push(piece)) {
        if (greeted) {
          // A later gateway may send more types of reply.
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
