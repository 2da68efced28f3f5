import { jobSchema, type Job } from '@cairn/protocol';
import { DelayedError, Queue, Worker } from 'bullmq';
import type { Redis } from './connection';
import { QUEUE_PREFIX } from './keys';

const RETRY_AFTER_MS = 200;
/**
 * BullMQ takes as many jobs as it may before it starts any, and renews no lock until then. Hundreds would
 * stall, and go back to the head of the queue, so a worker may have only this many more than it has started.
 */
const TAKEN_AHEAD = 16;

/** Stints are for free-running games, and asks for phased ones. */
export type QueueName = 'stints' | 'asks';
export type Queues = Record<QueueName, JobQueue>;

export interface QueueDepth {
  name: QueueName;
  waiting: number;
  active: number;
}

/** A job's id follows from its data, which makes adding it twice harmless. */
function jobId({ matchId, seat, turn }: Job): string {
  return turn === undefined ? `${matchId}_${seat}` : `${matchId}_${seat}_${turn}`;
}

export function openQueues(redis: Redis, onError: (error: Error) => void): Queues {
  return {
    stints: new JobQueue('stints', redis, onError),
    asks: new JobQueue('asks', redis, onError),
  };
}

/** A BullMQ queue, for those who fill it and watch it. */
export class JobQueue {
  private readonly queue: Queue<Job>;

  constructor(
    readonly name: QueueName,
    redis: Redis,
    onError: (error: Error) => void,
  ) {
    this.queue = new Queue<Job>(name, {
      connection: redis,
      prefix: QUEUE_PREFIX,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 1000 } },
    }).on('error', onError);
  }

  /** Adding a job that is already there does nothing. */
  async add(jobs: readonly Job[], delayMs = 0): Promise<void> {
    if (jobs.length === 0) return;
    await this.queue.addBulk(
      jobs.map((data) => ({ name: this.name, data, opts: { jobId: jobId(data), delay: delayMs } })),
    );
  }

  /** Adds each of the jobs that is neither waiting nor running, and returns those. */
  async addMissing(jobs: readonly Job[]): Promise<Job[]> {
    if (jobs.length === 0) return [];
    const queued = new Set(await this.queue.getRanges(['wait', 'active', 'delayed'], 0, -1));
    const missing = jobs.filter((job) => !queued.has(jobId(job)));
    // BullMQ ignores a job whose id is taken, even by one that has failed or is in no list.
    await Promise.all(missing.map((job) => this.queue.remove(jobId(job))));
    await this.add(missing);
    return missing;
  }

  async depth(): Promise<QueueDepth> {
    const {
      wait = 0,
      delayed = 0,
      active = 0,
    } = await this.queue.getJobCounts('wait', 'delayed', 'active');
    return { name: this.name, waiting: wait + delayed, active };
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

/** Does a job. Resolves to a pause after which it is to run again, or to undefined if it is done. */
export type Work = (job: Job) => Promise<number | undefined>;

/** After any error, a full Redis's too, BullMQ would look for no stalled job for 5 s. No option shortens that. */
class EagerWorker extends Worker {
  protected override checkConnectionError<Value>(
    run: () => Promise<Value>,
  ): Promise<Value | undefined> {
    return super.checkConnectionError(run, RETRY_AFTER_MS);
  }
}

/** Starts a BullMQ worker that does up to `concurrency` jobs at once. */
export function workOn(
  name: QueueName,
  redis: Redis,
  concurrency: number,
  work: Work,
  onError: (error: Error) => void,
): Worker {
  let started = 0;
  function count(change: number): void {
    worker.concurrency = Math.min((started += change) + TAKEN_AHEAD, concurrency);
  }

  const worker: Worker = new EagerWorker(
    name,
    async (job, token) => {
      const data = jobSchema.parse(job.data);
      count(1);
      const pauseMs = await work(data).finally(() => count(-1));
      if (pauseMs === undefined) return;
      // One atomic step ends this run and queues the next. Going by way of the delayed set offers
      // it to the worker that has been idle longest; otherwise this one would take it straight back.
      await job.moveToDelayed(Date.now() + Math.max(pauseMs, 1), token);
      throw new DelayedError();
    },
    {
      connection: redis,
      prefix: QUEUE_PREFIX,
      concurrency: Math.min(TAKEN_AHEAD, concurrency),
      // BullMQ's defaults take up to a minute to recover a killed worker's job, and only do so once.
      lockDuration: 1000,
      stalledInterval: 500,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: 0.5,
      runRetryDelay: RETRY_AFTER_MS,
    },
  );
  worker.on('failed', (_job, error) => onError(error));
  // A renewal that crosses the end of a run finds no lock. A real loss is reported when the run ends.
  return worker.on(
    'error',
    (error) => error.message.startsWith('could not renew lock') || onError(error),
  );
}
