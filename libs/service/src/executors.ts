import type { Priority } from '@cairn/protocol';
import { connect, type Redis } from '@cairn/store';
import pLimit, { type Limit } from 'p-limit';
import type { Context } from './service';
import { TimeSlices } from './time-slices';

const LARGE_READS_AT_ONCE = 16;

/** The Redis connection and time slices that serve the matches of one priority. */
export interface Executor {
  redis: Redis;
  slices: TimeSlices;
  /** Limits how many headers and backlogs are being read at once, so that few wait in memory for a slice. */
  limitReads: Limit;
}

export type Executors = Record<Priority, Executor>;

/**
 * Matches of bots get their own connection and their own time slices. Matches with people, and leases,
 * then never wait behind a large reply or a long queue of work.
 */
export function openExecutors({
  redis,
  settings,
  onError,
}: Pick<Context, 'redis' | 'settings' | 'onError'>): Executors {
  return {
    people: { redis, slices: new TimeSlices(false), limitReads: pLimit(LARGE_READS_AT_ONCE) },
    bots: {
      redis: connect(settings.redisUrl, onError),
      slices: new TimeSlices(true),
      limitReads: pLimit(LARGE_READS_AT_ONCE),
    },
  };
}
