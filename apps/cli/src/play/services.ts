import type { Role } from '@cairn/protocol';
import { pause, readSettings, repeat } from '@cairn/service';
import { connect, countWorkers, createMatch, isFull, listServices, type Redis } from '@cairn/store';
import { followLog, reach, REDIS_FULL, stopMatch } from '../deployment';
import { warn } from '../io/terminal';
import type { Venue } from './venue';

const CHECK_EVERY_MS = 2000;

/** The services on a Redis that is known to be there. */
export function servicesVenue(url: string): Venue {
  return venueOn(connect(url, () => undefined));
}

/** The services on somebody's running deployment. Throws unless there is one in each of the roles. */
export async function deploymentVenue(url: string, roles: Role[]): Promise<Venue> {
  const redis = await reach(url);
  // Services that were started along with this command need a moment to announce themselves.
  const deadlineMs = performance.now() + readSettings().waitMs;
  for (let trouble; (trouble = await findTrouble(redis, roles)); await pause(100)) {
    if (performance.now() > deadlineMs) throw new Error(trouble);
  }

  const closed = new AbortController();
  let lastTrouble: string | undefined;
  async function watch(): Promise<void> {
    const silence = pause(CHECK_EVERY_MS, closed.signal).then(() => 'Redis does not answer');
    const trouble = await Promise.race([findTrouble(redis, roles), silence]);
    if (trouble && trouble !== lastTrouble && !closed.signal.aborted)
      warn(`the match waits: ${trouble}`);
    lastTrouble = trouble;
  }
  repeat(CHECK_EVERY_MS, closed.signal, watch, () => undefined);

  const venue = venueOn(redis);
  return {
    ...venue,
    async *play(game, match, ...rest) {
      const { matchId } = match.header;
      // Unlike a private stack, a deployment plays on without this command.
      let ended = false;
      process.on('exit', () => {
        if (!ended)
          warn(
            `the deployment still has this match: cairn stop ${matchId}, or cairn export ${matchId}`,
          );
      });
      for await (const steps of venue.play(game, match, ...rest)) {
        ended = steps.at(-1)?.entry.kind === 'end';
        yield steps;
      }
    },
    close() {
      closed.abort();
      return venue.close();
    },
  };
}

function venueOn(redis: Redis): Venue {
  return {
    async *play(game, match, paceMs, interrupted) {
      const { matchId } = match.header;
      await createMatch(redis, game, match.header, { paceMs });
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

async function findTrouble(redis: Redis, roles: Role[]): Promise<string | undefined> {
  if (await isFull(redis)) return REDIS_FULL;
  const services = await listServices(redis);
  const missing = [...new Set(roles)].filter(
    (role) => !services.some((service) => service.role === role),
  );
  if (missing.length === 0) return undefined;
  return `no ${missing.join(' or ')} service answers on that Redis; start each with: cairn service ROLE`;
}
