import type { Game, Header, Seat } from '@cairn/engine';
import type { Briefing, Clock, Verdicts } from '@cairn/protocol';
import { readClock, readLog, readSeatWorkers, type Redis } from '@cairn/store';
import { Replica } from './replica';

/** Watchers are told of changes no more often than this, however fast a match goes. */
export const TELL_EVERY_MS = 100;

const MAX_WORKERS_SHOWN = 100;

type Verdict = Verdicts[string];

/** One match as this gateway knows it. All who watch the match here share it. */
export class Feed {
  readonly matchId: string;
  readonly watchers = new Set<() => void>();
  replica: Replica;
  usedAtMs = performance.now();
  workers: string[] | undefined;
  private clock: Clock | undefined;
  /** The match's time less this process's. */
  private offsetMs = 0;
  private readonly awaited = new Map<string, (verdict?: Verdict) => void>();
  private reading: Promise<unknown> = Promise.resolve();
  private nextReading: Promise<void> | undefined;
  private isStale = false;
  private tellTimer: NodeJS.Timeout | undefined;
  private toldAtMs = -Infinity;

  constructor(
    private readonly redis: Redis,
    readonly game: Game,
    header: Header,
    private readonly briefing: Briefing,
  ) {
    this.matchId = header.matchId;
    this.replica = new Replica(game, header);
  }

  get isInUse(): boolean {
    return this.watchers.size + this.awaited.size > 0;
  }

  /** Resolves once all that was in the log at this call has been read. Callers share the reading. */
  refresh(): Promise<void> {
    this.nextReading ??= this.reading.then(() => {
      this.nextReading = undefined;
      return this.read();
    });
    this.reading = this.nextReading.catch(() => undefined);
    return this.nextReading;
  }

  /** Has the next reading begin again from the start. */
  forget(): void {
    this.isStale = true;
  }

  /** The referee's verdict on a letter, once the log has been read with it; undefined if none comes in time. */
  verdictOn(receipt: string, withinMs: number): Promise<Verdict | undefined> {
    return new Promise((resolve) => {
      const settle = (verdict?: Verdict): void => {
        clearTimeout(timer);
        this.awaited.delete(receipt);
        resolve(verdict);
      };
      const timer = setTimeout(settle, withinMs);
      this.awaited.set(receipt, settle);
    });
  }

  async hear(verdicts: Verdicts): Promise<void> {
    await this.refresh();
    for (const [receipt, verdict] of Object.entries(verdicts)) this.awaited.get(receipt)?.(verdict);
  }

  /** The match's time at the deadline that stands, for a seat or for all. */
  deadlineAtMs(seat?: Seat): number | undefined {
    const { replica, clock, game, briefing } = this;
    if (replica.end) return undefined;
    if (game.shared) {
      const { moveTimeoutMs } = briefing;
      return seat === undefined || !moveTimeoutMs
        ? undefined
        : (replica.lastActs.get(seat)?.atMs ?? 0) + moveTimeoutMs;
    }
    if (!game.rules.deadlineAtMs) return clock?.deadlineAtMs;
    // The referee's clock adds only an extension, and may not have been set yet.
    const dueAtMs = game.rules.deadlineAtMs(replica.match.state);
    return clock && clock.dueAtMs === dueAtMs ? clock.deadlineAtMs : dueAtMs;
  }

  get nowMs(): number {
    return performance.now() + this.offsetMs;
  }

  private async read(): Promise<void> {
    const { redis, matchId } = this;
    const replica = this.isStale ? new Replica(this.game, this.replica.match.header) : this.replica;
    this.isStale = false;
    for (let more = !replica.end; more;) {
      const [page, time] = await Promise.all([
        readLog(redis, matchId, replica.seq),
        readClock(redis, matchId),
      ]);
      for (const entry of page.entries) replica.add(entry);
      if (this.game.shared)
        this.workers = await readSeatWorkers(
          redis,
          matchId,
          Math.min(replica.match.names.length, MAX_WORKERS_SHOWN),
        );
      this.clock = time?.clock;
      this.offsetMs = (time?.nowMs ?? 0) - performance.now();
      more = page.more;
    }
    this.replica = replica;
    this.tellTimer ??= setTimeout(
      () => this.tell(),
      Math.max(0, this.toldAtMs + TELL_EVERY_MS - performance.now()),
    );
  }

  private tell(): void {
    this.tellTimer = undefined;
    this.toldAtMs = performance.now();
    for (const watcher of this.watchers) watcher();
  }
}
