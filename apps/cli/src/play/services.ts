import { ROLES } from '@cairn/protocol';
import { pause, readSettings, repeat } from '@cairn/service';
import { connect, countWorkers, createMatch, listServices, type Redis } from '@cairn/store';
import { followLog, reach, stopMatch } from '../deployment';
import { warn } from '../io/terminal';
import type { Venue } from './venue';

const CHECK_SERVICES_EVERY_MS = 2000;

/** The services on a Redis that is known to be there. */
export function servicesVenue(url: string): Venue {
  return venueOn(connect(url, () => undefined));
}

/** The services on somebody's running deployment. Throws if they are not all there. */
export async function deploymentVenue(url: string): Promise<Venue> {
  const redis = await reach(url);
  // Services that were started along with this command need a moment to announce themselves.
  const deadlineMs = performance.now() + readSettings().waitMs;
  for (let missing; (missing = await missingServices(redis)); await pause(100)) {
    if (performance.now() < deadlineMs) continue;
    throw new Error(`${missing} on that Redis; start each with: cairn service ROLE`);
  }

  const closed = new AbortController();
  let lastTrouble: string | undefined;
  async function watchServices(): Promise<void> {
    const trouble =
      redis.status === 'ready' ? await missingServices(redis) : 'Redis does not answer';
    if (trouble && trouble !== lastTrouble) warn(`${trouble}; the match waits`);
    lastTrouble = trouble;
  }
  repeat(CHECK_SERVICES_EVERY_MS, closed.signal, watchServices, () => undefined);
  const venue = venueOn(redis);
  return { ...venue, close: () => venue.close().finally(() => closed.abort()) };
}

function venueOn(redis: Redis): Venue {
  return {
    mode: 'services',

    async *play(game, match, paceMs, interrupted) {
      const { matchId } = match.header;
      await createMatch(redis, game, match.header, paceMs);
      const stop = (): void =>
        void stopMatch(redis, matchId).catch((error: Error) => warn(error.message));
      if (interrupted.aborted) stop();
      else interrupted.addEventListener('abort', stop);
      yield* followLog(redis, match);
    },

    countWorkers: (match) => countWorkers(redis, match.header.matchId),
    close: async () => redis.disconnect(),
  };
}

async function missingServices(redis: Redis): Promise<string | undefined> {
  const services = await listServices(redis);
  const missing = ROLES.filter((role) => !services.some((service) => service.role === role));
  return missing.length > 0 ? `no ${missing.join(' or ')} service answers` : undefined;
}
