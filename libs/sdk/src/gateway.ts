import { InputError, type Seat, type Status } from '@cairn/engine';
import { GatewayClient, Watcher } from '@cairn/client/gateway';
import {
  GatewayError,
  routes,
  type Operation,
  type Update as FullUpdate,
} from '@cairn/protocol/gateway';
import { EventEmitter, on } from 'node:events';
import { WebSocket } from 'ws';

/** A match as one viewer may see it. The gateway's protocol has more fields. */
export interface Update {
  /** Null for a spectator. */
  seat: Seat | null;
  view: Record<string, unknown>;
  /** The turn for which this seat may move now. */
  turn: number | null;
  /** The legal actions, whenever this seat may move in a game that lists them. */
  actions?: unknown[];
  end?: {
    status: Status;
    winners: string[];
    turns: number;
    text: string;
    scores?: readonly number[];
  };
}

/** A client of one gateway. */
export interface Gateway {
  /** Calls an operation by its `operationId` in the gateway's OpenAPI document. Rejects with a `GatewayError`. */
  call<Answer = Record<string, unknown>>(operation: string, request?: object): Promise<Answer>;
  /** The same gateway, as the holder of a ticket, an owner key or the operator's token. */
  as(secret: string): Gateway;
  /** Gives the latest update each time there is one, up to the match's end. It reconnects by itself. */
  watch(matchId: string): AsyncIterable<Update>;
  /**
   * Plays this ticket's seat as fast as the match allows, and resolves to the result. `choose` is called once for
   * each turn, and returns the action. It reconnects by itself, and rejects if the rules refuse an action.
   */
  play(matchId: string, choose: (update: Update) => unknown): Promise<NonNullable<Update['end']>>;
}

/** Returns a client of the gateway at a URL. `secret` is a ticket, an owner key or the operator's token. */
export function gateway(url: string, secret?: string): Gateway {
  const client = new GatewayClient(url, secret);
  return {
    async call(operation, request = {}) {
      if (Object.hasOwn(routes, operation))
        return client.call(operation as Operation, request as never) as never;
      throw new InputError(
        `a gateway has no operation '${operation}'; it has ${Object.keys(routes).join(', ')}`,
      );
    },

    as: (other) => gateway(url, other),

    play: (matchId, choose) =>
      new Promise((resolve, reject) => {
        let moving = Promise.resolve();
        function onRefused(error: unknown): void {
          if (error instanceof GatewayError && error.isTurnOver) return;
          reject(error);
          watcher.close();
        }
        function onUpdate(update: FullUpdate): void {
          const { end, turn } = update;
          if (end) return resolve(end);
          if (turn !== null)
            moving = moving
              .then(async () => watcher.move(turn, await choose(update)))
              .catch(onRefused);
        }
        const listener = { updates: 'turns' as const, onUpdate, onRefused };
        const watcher = new Watcher(client, matchId, listener, (address) => new WebSocket(address));
      }),

    async *watch(matchId) {
      const events = new EventEmitter();
      let latest: FullUpdate | undefined;
      const listener = {
        onUpdate: (update: FullUpdate) => events.emit('update', (latest = update)),
        onRefused: (error: Error) => events.emit('error', error),
      };
      const watcher = new Watcher(client, matchId, listener, (address) => new WebSocket(address));
      try {
        for await (const [update] of on(events, 'update')) {
          if (update !== latest) continue;
          yield update;
          if (update.end) return;
        }
      } finally {
        watcher.close();
      }
    },
  };
}
