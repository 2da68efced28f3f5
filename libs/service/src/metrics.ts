import {
  countLiveMatches,
  memoryShare,
  type JobQueue,
  type Queues,
  type Redis,
} from '@cairn/store';
import { Counter, Gauge, Registry } from 'prom-client';
import { pause } from './repeat';

/** A scrape during an outage gives the last known depth after this long, rather than hanging. */
const SCRAPE_WAIT_MS = 500;

/** A service's Prometheus metrics. No label names a match, a seat or anything secret. */
export class Metrics {
  readonly registry = new Registry();
  /** Moves committed by a bag service, made by a player, or replayed by a referee. */
  turns = 0;
  private readonly refusals: Counter<'reason'>;

  constructor(redis: Redis, queues: Queues) {
    const registers = [this.registry];
    const turns: Counter = new Counter({
      name: 'cairn_turns_total',
      help: 'Moves that this service has committed, made or replayed.',
      registers,
      collect: () => {
        turns.reset();
        turns.inc(this.turns);
      },
    });
    this.refusals = new Counter({
      name: 'cairn_refused_writes_total',
      help: 'Writes that Redis refused, by the name of the refusal.',
      labelNames: ['reason'],
      registers,
    });
    for (const reason of ['STALE_TURN', 'LEASE_LOST']) this.refusals.inc({ reason }, 0);

    const depth: Gauge<'queue' | 'state'> = new Gauge({
      name: 'cairn_queue_depth',
      help: 'Jobs that are waiting for a worker or being played.',
      labelNames: ['queue', 'state'],
      registers,
      collect: forEach(queues, async (queue) => {
        const { name, waiting, active } = await queue.depth();
        depth.set({ queue: name, state: 'waiting' }, waiting);
        depth.set({ queue: name, state: 'active' }, active);
      }),
    });
    const oldest: Gauge<'queue'> = new Gauge({
      name: 'cairn_oldest_job_seconds',
      help: 'How long the first waiting job has gone without a start.',
      registers,
      labelNames: ['queue'],
      collect: forEach(queues, async (queue) =>
        oldest.set({ queue: queue.name }, (await queue.oldestWaitMs()) / 1000),
      ),
    });
    const share: Gauge = new Gauge({
      name: 'cairn_redis_memory_share',
      help: 'The share of its maxmemory that the fullest Redis server uses. No match begins from 0.8.',
      registers,
      collect: () => briefly([memoryShare(redis).then((value) => share.set(value))]),
    });
    const live: Gauge = new Gauge({
      name: 'cairn_live_matches',
      help: 'Matches that have no result yet.',
      registers,
      collect: () => briefly([countLiveMatches(redis).then((count) => live.set(count))]),
    });
    const memory: Gauge = new Gauge({
      name: 'cairn_peak_memory_bytes',
      help: 'The most resident memory that this process has had.',
      registers,
      collect: () => memory.set(process.resourceUsage().maxRSS * 1024),
    });
  }

  refused(reason: string): void {
    this.refusals.inc({ reason });
  }
}

function forEach(queues: Queues, collect: (queue: JobQueue) => Promise<void>): () => Promise<void> {
  return () => briefly(Object.values(queues).map(collect));
}

async function briefly(readings: Promise<void>[]): Promise<void> {
  await Promise.race([Promise.allSettled(readings), pause(SCRAPE_WAIT_MS)]);
}
