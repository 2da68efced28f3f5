import type { Service } from '@cairn/launcher';
import { until } from '@cairn/launcher/testing';
import { GatewayClient, Watcher } from '@cairn/client';
import { GatewayError, type RequestOf, type Update } from '@cairn/protocol';
import { connect, type Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { WebSocket } from 'ws';

export async function clientOf(gateway: Service): Promise<GatewayClient> {
  return new GatewayClient(`http://127.0.0.1:${(await gateway.started).port}`);
}

/** Resolves to the name of the call's refusal, or to 'none' if the call succeeds. */
export function refusalOf(call: Promise<unknown>): Promise<string> {
  return call.then(
    () => 'none',
    (error: unknown) => (error instanceof GatewayError ? error.refused : Promise.reject(error)),
  );
}

let serial = 0;

/** Creates and starts a table, with a new player in each of its first seats. The first player owns it. */
export async function seatPlayers(
  client: GatewayClient,
  people: number,
  request: Omit<RequestOf<'createTable'>, 'name'>,
  bots: (string | undefined)[] = [],
): Promise<{ name: string; matchId: string; players: GatewayClient[]; names: string[] }> {
  const name = `table ${++serial}`;
  const names = Array.from({ length: people }, (_, seat) => `p${serial}-${seat}`);
  const players = await Promise.all(
    names.map(async (name) => client.as((await client.call('createTicket', { name })).ticket)),
  );
  const creator = players[0]!;
  await creator.call('createTable', { paceMs: 0, ...request, name });
  for (const player of players) await player.call('joinTable', { name });
  for (const strategy of bots) await creator.call('addBot', { name, strategy });
  return { name, matchId: (await creator.call('startTable', { name })).matchId, players, names };
}

/** Follows a match over a WebSocket, and keeps every update. */
export class Viewer {
  readonly updates: Update[] = [];
  readonly watcher: Watcher;

  constructor(client: GatewayClient, matchId: string) {
    const listener = {
      onUpdate: (update: Update) => void this.updates.push(update),
      onRefused: () => undefined,
    };
    this.watcher = new Watcher(client, matchId, listener, (url) => new WebSocket(url));
  }

  /** Waits until the latest update passes `test`, and returns it. */
  waitFor(what: string, test: (update: Update) => unknown): Promise<Update> {
    return until(what, () => this.updates.slice(-1).find(test));
  }

  get news(): (string | undefined)[] {
    return this.updates.flatMap(({ news }) => news.map(({ text }) => text));
  }
}

/** A client of the line protocol, over TCP or over a command's standard streams. */
export class LineClient {
  text = '';
  isClosed = false;
  private readUpTo = 0;

  constructor(
    readonly input: Writable,
    output: Readable,
  ) {
    output.on('data', (piece) => (this.text += piece)).on('close', () => (this.isClosed = true));
    input.on('error', () => undefined);
  }

  /** Connects over TCP, as `nc` does. */
  static connect(port: number): LineClient & { input: Socket } {
    const socket = connect(port, '127.0.0.1').setEncoding('utf8');
    return new LineClient(socket, socket) as LineClient & { input: Socket };
  }

  /** Sends a line, and waits for output that matches `answer`. */
  send(line: string, answer: RegExp): Promise<RegExpExecArray> {
    this.input.write(`${line}\n`);
    return this.waitFor(answer);
  }

  async waitFor(pattern: RegExp): Promise<RegExpExecArray> {
    const found = await until(`${pattern} is received`, () =>
      pattern.exec(this.text.slice(this.readUpTo)),
    ).catch((error: Error) => {
      throw new Error(`${error.message} It received:\n${this.text.slice(this.readUpTo)}`);
    });
    this.readUpTo += found.index + found[0].length;
    return found;
  }
}
