import { GatewayError, MAX_ORDER_BYTES } from '@cairn/protocol';
import { RateLimiterMemory } from 'rate-limiter-flexible';

/** What one gateway admits. `docs/protocol.md` states the same. */
export const LIMITS = {
  /** A TCP line, a WebSocket message, or the body of a request that carries no files. */
  messageBytes: 4096,
  orderBytes: MAX_ORDER_BYTES,
  seats: 1000,
  tables: 500,
  /** The entries at which a match that was created here is stopped. */
  logLength: 5_000_000,
  watchedMatches: 1000,
  connections: 5000,
  connectionsPerAddress: 2500,
  /** A reader that is this far behind gets no update until it has caught up; at the second mark it is cut off. */
  pauseAtUnsentBytes: 64 * 1024,
  cutAtUnsentBytes: 4 * 1024 * 1024,
};

const RATES = {
  /** Any request or message. An address may be a whole class's. */
  secret: {
    points: 1000,
    duration: 10,
    what: 'requests in 10 s for one ticket, key or connection',
  },
  address: { points: 20_000, duration: 10, what: 'requests in 10 s from one address' },
  names: { points: 3000, duration: 600, what: 'new names in 10 minutes from one address' },
  heavy: {
    points: 300,
    duration: 60,
    what: 'new matches, tables and downloads a minute from one address',
  },
};

/** Counts requests, in this process alone. */
export class Rates {
  private readonly limiters = new Map(
    Object.entries(RATES).map(([name, rate]) => [name, new RateLimiterMemory(rate)]),
  );

  /** Rejects with `TOO_FAST` past the limit. */
  async count(rate: keyof typeof RATES, who: string): Promise<void> {
    await this.limiters
      .get(rate)!
      .consume(who)
      .catch(() => {
        throw new GatewayError(
          'TOO_FAST',
          `the limit is ${RATES[rate].points} ${RATES[rate].what}`,
        );
      });
  }
}
