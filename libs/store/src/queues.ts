import { stintSchema, type Stint } from '@cairn/protocol';
import { DelayedError, Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { QUEUE_PREFIX, STINT_QUEUE } from './keys';

export interface QueueDepth {
  name: string;
  waiting: number;
  active: number;
}

/** A seat has one job, under one id, for the whole match. */
const jobId = ({ matchId, seat }: Stint): string => `${matchId}_${seat}`;

/** The queue of stints, for those who fill it and watch it. */
export class StintQueue {
  private readonly queue: Queue<Stint>;

  constructor(redis: Redis, onError: (error: Error) => void) {
    this.queue = new Queue<Stint>(STINT_QUEUE, {
      connection: redis,
      prefix: QUEUE_PREFIX,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 1000 } },
    }).on('error', onError);
  }

  /** Adding a stint that already has its job does nothing. */
  async add(stints: readonly Stint[]): Promise<void> {
    await this.queue.addBulk(
      stints.map((data) => ({ name: 'stint', data, opts: { jobId: jobId(data) } })),
    );
  }

  /** Gives a job to each of the stints that has none waiting or running, and returns those. */
  async addMissing(stints: readonly Stint[]): Promise<Stint[]> {
    if (stints.length === 0) return [];
    const queued = new Set(await this.queue.getRanges(['wait', 'active', 'delayed'], 0, -1));
    const missing = stints.filter((stint) => !queued.has(jobId(stint)));
    // BullMQ ignores a job whose id is taken, even by one that has failed or is in no list.
    await Promise.all(missing.map((stint) => this.queue.remove(jobId(stint))));
    await this.add(missing);
    return missing;
  }

  async depth(): Promise<QueueDepth> {
    const {
      wait = 0,
      delayed = 0,
      active = 0,
    } = await this.queue.getJobCounts('wait', 'delayed', 'active');
    return { name: STINT_QUEUE, waiting: wait + delayed, active };
  }

  /** How long the job at the head of the queue has gone without a start, or 0 if none waits. */
  async oldestWaitMs(): Promise<number> {
    const [job] = await this.queue.getWaiting(0, 0);
    return job ? Math.max(0, Date.now() - (job.processedOn ?? job.timestamp)) : 0;
  }

  close(): Promise<void> {
    return this.queue.close();
  }
}

/** Plays a stint. Resolves to the pause before the seat's next one, or to undefined if it needs none. */
export type PlayStint = (stint: Stint) => Promise<number | undefined>;

/** Starts a BullMQ worker that plays up to `concurrency` stints at once. */
export function workOnStints(
  redis: Redis,
  concurrency: number,
  play: PlayStint,
  onError: (error: Error) => void,
): Worker {
  const worker = new Worker(
    STINT_QUEUE,
    async (job, token) => {
      const pauseMs = await play(stintSchema.parse(job.data));
      if (pauseMs === undefined) return;
      // One atomic step ends this stint and queues the next. Going by way of the delayed set offers
      // it to the worker that has been idle longest; otherwise this one would take it straight back.
      await job.moveToDelayed(Date.now() + Math.max(pauseMs, 1), token);
      throw new DelayedError();
    },
    {
      connection: redis,
      prefix: QUEUE_PREFIX,
      concurrency,
      // BullMQ's defaults take up to a minute to recover a killed worker's job, and only do so once.
      lockDuration: 1000,
      stalledInterval: 500,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: 0.5,
      runRetryDelay: 200,
    },
  );
  worker.on('failed', (_job, error) => onError(error));
  // A renewal that crosses the end of a stint finds no lock. A real loss is reported when the stint ends.
  return worker.on(
    'error',
    (error) => error.message.startsWith('could not renew lock') || onError(error),
  );
}
