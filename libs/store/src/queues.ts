import type { Job } from '@cairn/protocol';
import { Queue } from 'bullmq';
import type { Redis } from './connection';
import { QUEUE_PREFIX } from './keys';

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
