import { botSeats } from '@cairn/arena';
import { BagClient } from '@cairn/client';
import { readSettings } from '@cairn/service';
import {
  bagAddresses,
  connect,
  countWorkers,
  createMatch,
  hostsOf,
  memoryShare,
  checkRedis,
  listMatches,
  openQueues,
  readHeader,
  readLog,
  readStatus,
  readSummary,
  stopMatch,
  type Redis,
} from '@cairn/store';
import { once } from 'node:events';
import { bagChair, inboxChair } from '../bots/redis-chairs';
import type { Deployment } from './deployment';

const CONNECT_WITHIN_MS = 5000;
const REDIS_FULL = 'Redis is out of memory, and refuses every write; raise its maxmemory';

/** Connects to a Redis that the user named. Throws if it does not answer now; later outages are waited out. */
export async function reachRedis(url: string): Promise<Deployment> {
  const redis = connect(url, () => undefined);
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_WITHIN_MS) });
  } catch (cause) {
    redis.disconnect();
    const { name, code, message } = cause as NodeJS.ErrnoException;
    const why = name === 'AbortError' ? 'no answer in 5 s' : message || code;
    // The host alone: the URL may hold a password.
    throw new Error(`cannot use the Redis at ${hostsOf(url)}: ${why}`, { cause });
  }
  await checkRedis(redis);
  return deploymentOn(redis);
}

/** The services on a Redis that is known to be there. */
export function onRedis(url: string): Deployment {
  return deploymentOn(connect(url, () => undefined));
}

function deploymentOn(redis: Redis): Deployment {
  let queues: ReturnType<typeof openQueues> | undefined;
  let bag: BagClient | undefined;
  const gone = (matchId: string): Error => new Error(`the match ${matchId} is gone from Redis`);

  return {
    name: 'that Redis',
    readEveryMs: 25,

    async status() {
      if ((await memoryShare(redis)) >= 1) return { services: [], queues: [], trouble: REDIS_FULL };
      return readStatus(redis, (queues ??= openQueues(redis, () => undefined)));
    },

    matches: () => listMatches(redis),

    async match(matchId) {
      const summary = await readSummary(redis, matchId);
      return summary && { ...summary, workers: await countWorkers(redis, matchId) };
    },

    header: async (matchId) => (await readHeader(redis, matchId)) ?? Promise.reject(gone(matchId)),

    async log(matchId, length) {
      const page = await readLog(redis, matchId, length);
      if (page.entries.length === 0 && !(await readSummary(redis, matchId))) throw gone(matchId);
      return page;
    },

    book: async ({ header }) => header,

    async begin({ game, header, paceMs }) {
      const refusal = await createMatch(redis, game, header, {
        paceMs,
        kind: botSeats(header).length > 0 ? 'plain' : 'open',
      });
      if (refusal) throw new Error(refusal.reason);
    },

    chair({ game: { shared } }, match, seat, over) {
      if (!shared) return inboxChair(redis, match, seat, over);
      bag ??= new BagClient(
        () => bagAddresses(redis),
        () => undefined,
      );
      return bagChair(bag, match, shared.fixedView?.(match.state), seat, over);
    },

    stop: (matchId) => stopMatch(redis, matchId, readSettings().retainMs),

    close() {
      bag?.close();
      redis.disconnect();
    },
  };
}
