import { InputError } from '@cairn/engine';
import { GatewayClient, Watcher } from '@cairn/client/gateway';
import { routes, type Operation, type Update } from '@cairn/protocol/gateway';
import { EventEmitter, on } from 'node:events';
import { WebSocket } from 'ws';
import type { Gateway } from '../cairn-games';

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

    async *watch(matchId) {
      const events = new EventEmitter();
      let latest: Update | undefined;
      const listener = {
        onUpdate: (update: Update) => events.emit('update', (latest = update)),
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
