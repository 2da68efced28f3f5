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

/** The name of the refusal that a call meets. */
export function refusalOf(call: Promise<unknown>): Promise<string> {
  return call.then(
    () => 'none',
    (error: unknown) => (error instanceof GatewayError ? error.refused : Promise.reject(error)),
  );
}

let serial = 0;

/** A table that has started, with a new ticket in each of its first seats. The first created it. */
export async function seatPlayers(
  client: GatewayClient,
  people: number,
  order: Omit<RequestOf<'createTable'>, 'name'>,
  bots: (string | undefined)[] = [],
): Promise<{ name: string; matchId: string; players: GatewayClient[]; names: string[] }> {
  const name = `table ${++serial}`;
  const names = Array.from({ length: people }, (_, seat) => `p${serial}-${seat}`);
  const players = await Promise.all(
    names.map(async (name) => client.as((await client.call('createTicket', { name })).ticket)),
  );
  const creator = players[0]!;
  await creator.call('createTable', { paceMs: 0, ...order, name });
  for (const player of players) await player.call('joinTable', { name });
  for (const strategy of bots) await creator.call('addBot', { name, strategy });
  return { name, matchId: (await creator.call('startTable', { name })).matchId, players, names };
}

/** Somebody who follows a match over a WebSocket, and keeps all that they are told. */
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

  /** The latest update, once it passes a test. */
  sees(what: string, test: (update: Update) => unknown): Promise<Update> {
    return until(what, () => this.updates.slice(-1).find(test));
  }

  get news(): (string | undefined)[] {
    return this.updates.flatMap(({ news }) => news.map(({ text }) => text));
  }
}

/** Somebody who types lines and reads the answers. */
export class Typist {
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

  /** As with `nc`. */
  static dial(port: number): Typist & { input: Socket } {
    const socket = connect(port, '127.0.0.1').setEncoding('utf8');
    return new Typist(socket, socket) as Typist & { input: Socket };
  }

  /** Types a line, and waits for the next thing to be said that matches. */
  types(line: string, answer: RegExp): Promise<RegExpExecArray> {
    this.input.write(`${line}\n`);
    return this.reads(answer);
  }

  async reads(pattern: RegExp): Promise<RegExpExecArray> {
    const found = await until(`${pattern} is said`, () =>
      pattern.exec(this.text.slice(this.readUpTo)),
    ).catch((error: Error) => {
      throw new Error(`${error.message} There came:\n${this.text.slice(this.readUpTo)}`);
    });
    this.readUpTo += found.index + found[0].length;
    return found;
  }
}
