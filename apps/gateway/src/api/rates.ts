import { GatewayError } from '@cairn/protocol';
import { RateLimiterMemory } from 'rate-limiter-flexible';

const RATES = {
  secret: {
    points: 1000,
    duration: 10,
    what: 'requests in 10 s for one ticket, key or connection',
  },
  /** A whole class may share one address, so only requests without a valid secret count here. */
  address: { points: 20_000, duration: 10, what: 'requests in 10 s from one address' },
  names: { points: 3000, duration: 600, what: 'new names in 10 minutes from one address' },
  heavy: {
    points: 300,
    duration: 60,
    what: 'new matches, tables, classes or downloads a minute for one address or secret',
  },
};
type Rate = keyof typeof RATES;

/** Counts requests, in this process alone. Past a limit, each method rejects with `TOO_FAST`. */
export class Rates {
  private readonly limiters = new Map(
    Object.entries(RATES).map(([name, rate]) => [name, new RateLimiterMemory(rate)]),
  );

  async count(rate: Rate, who: string): Promise<void> {
    await this.limiters
      .get(rate)!
      .consume(who)
      .catch(() => Promise.reject(tooFast(rate)));
  }

  /** Takes back one count. */
  async refund(rate: Rate, who: string): Promise<void> {
    await this.limiters.get(rate)!.reward(who);
  }

  /** Runs `work`, and counts it only if it succeeds. */
  async countSuccess<Result>(
    rate: Rate,
    who: string,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const limiter = this.limiters.get(rate)!;
    if ((await limiter.get(who))?.remainingPoints === 0) throw tooFast(rate);
    const result = await work();
    await limiter.penalty(who);
    return result;
  }
}

function tooFast(rate: Rate): GatewayError {
  return new GatewayError('TOO_FAST', `the limit is ${RATES[rate].points} ${RATES[rate].what}`);
}
