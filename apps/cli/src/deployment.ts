import { BreachError, type Entry, type Match } from '@cairn/engine';
import { pause, readSettings } from '@cairn/service';
import { connect, finishMatch, isFull, readLog, readSummary, type Redis } from '@cairn/store';
import { once } from 'node:events';
import type { Steps } from './recording';

const READ_EVERY_MS = 25;
const CONNECT_WITHIN_MS = 5000;

export const REDIS_FULL = 'Redis is out of memory, and refuses every write; raise its maxmemory';

/** Connects to a Redis that the user named. Throws if it does not answer now; later outages are waited out. */
export async function reach(url: string): Promise<Redis> {
  const redis = connect(url, () => undefined);
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_WITHIN_MS) });
    return redis;
  } catch (cause) {
    redis.disconnect();
    const { name, code, message } = cause as NodeJS.ErrnoException;
    const why = name === 'AbortError' ? 'no answer in 5 s' : message || code;
    // The host alone: the URL may hold a password.
    throw new Error(`cannot use the Redis at ${new URL(url).host}: ${why}`, { cause });
  }
}

/** Ends a match with no winner, unless it has a result. */
export async function stopMatch(redis: Redis, matchId: string): ReturnType<typeof finishMatch> {
  if (await isFull(redis)) throw new Error(REDIS_FULL);
  return finishMatch(redis, matchId, {
    status: 'stopped',
    winners: [],
    retainMs: readSettings().retainMs,
  });
}

/** Reads a match's log from its start as it grows, and replays it into `match`. */
export async function* followLog(redis: Redis, match: Match): Steps {
  const { matchId } = match.header;
  let legal = true;

  // The referee will fail a match whose log breaks the rules. Its record is still worth having.
  function replay(entry: Entry): unknown[] {
    try {
      return legal ? match.replay(entry) : [];
    } catch (error) {
      if (!(error instanceof BreachError)) throw error;
      legal = false;
      return [];
    }
  }

  for (let length = 0; ;) {
    const { entries, more } = await readLog(redis, matchId, length);
    length += entries.length;
    yield entries.map((entry) => ({ entry, events: replay(entry) }));
    if (entries.length === 0 && !(await readSummary(redis, matchId))) {
      throw new Error(`the match ${matchId} is gone from Redis`);
    }
    if (!more) await pause(READ_EVERY_MS);
  }
}
