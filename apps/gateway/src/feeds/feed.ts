import type { Game, Seat } from '@cairn/engine';
import { isLarge, type MatchInfo, type Clock, type Acknowledgements } from '@cairn/protocol';
import type { Executor } from '@cairn/service';
import { setTimeout as sleep } from 'node:timers/promises';
import { readClock, readLog, readSeatWorkers } from '@cairn/store';
import type { LoadedHeader } from './match-loader';
import { Replica } from './replica';

/** Watchers are told of changes no more often than this, however fast a match goes. */
export const NOTIFY_EVERY_MS = 100;

const MAX_WORKERS_SHOWN = 100;

type Acknowledgement = Acknowledgements[string];

/** One match as this gateway knows it. All who watch the match here share it. */
export class Feed {
  readonly matchId: string;
  readonly game: Game;
  readonly executor: Executor;
  /** Gives back this match's share of the gateway's memory. */
  readonly release: () => void;
  readonly watchers = new Set<() => void>();
  usedAtMs = performance.now();
  workers: string[] | undefined;
  private readonly matchInfo: MatchInfo;
  private clock: Clock | undefined;
  /** The match's time less this process's. */
  private offsetMs = 0;
  private readonly awaited = new Map<string, (ack?: Acknowledgement) => void>();
  private lastRead: Promise<unknown> = Promise.resolve();
  private nextRead: Promise<void> | undefined;
  private isStale = false;
  private hasCaughtUp = false;
  private isNotifyScheduled = false;
  private notifying: Promise<void> = Promise.resolve();
  private notifiedAtMs = -Infinity;

  private constructor(
    { game, header, matchInfo, executor, release }: LoadedHeader,
    public replica: Replica,
  ) {
    this.matchId = header.matchId;
    this.game = game;
    this.matchInfo = matchInfo;
    this.executor = executor;
    this.release = release;
  }

  static async open(loaded: LoadedHeader): Promise<Feed> {
    await loaded.executor.slices.next();
    try {
      return new Feed(loaded, new Replica(loaded.game, loaded.header));
    } catch (error) {
      loaded.release();
      throw error;
    }
  }

  get isLarge(): boolean {
    return isLarge(this.matchInfo);
  }

  get isInUse(): boolean {
    return this.watchers.size + this.awaited.size > 0;
  }

  /** Resolves once all that was in the log at this call has been read. Callers share the reading. */
  refresh(): Promise<void> {
    this.nextRead ??= this.lastRead.then(() => {
      this.nextRead = undefined;
      return this.read();
    });
    this.lastRead = this.nextRead.catch(() => undefined);
    return this.nextRead;
  }

  /** Has the next reading begin again from the start. */
  forget(): void {
    this.isStale = true;
  }

  /** The referee's ack on a message, once the log has been read with it; undefined if none comes in time. */
  waitForAck(correlationId: string, withinMs: number): Promise<Acknowledgement | undefined> {
    return new Promise((resolve) => {
      const settle = (ack?: Acknowledgement): void => {
        clearTimeout(timer);
        this.awaited.delete(correlationId);
        resolve(ack);
      };
      const timer = setTimeout(settle, withinMs);
      this.awaited.set(correlationId, settle);
    });
  }

  async onAcks(acks: Acknowledgements): Promise<void> {
    await this.refresh();
    for (const [correlationId, ack] of Object.entries(acks)) this.awaited.get(correlationId)?.(ack);
  }

  /** The match's time at the deadline that stands, for a seat or for all. */
  deadlineAtMs(seat?: Seat): number | undefined {
    const { replica, clock, game, matchInfo } = this;
    if (replica.end) return undefined;
    if (game.shared) {
      const { moveTimeoutMs } = matchInfo;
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
    const { slices, limitReads } = this.executor;
    let { replica } = this;
    if (this.isStale) {
      this.isStale = this.hasCaughtUp = false;
      await slices.next();
      replica = new Replica(this.game, replica.match.header);
    }
    for (let more = !replica.end; more; this.hasCaughtUp = !more)
      more = await (this.hasCaughtUp
        ? this.readPage(replica)
        : limitReads(() => this.readPage(replica)));
    this.replica = replica;
    this.notifySoon();
  }

  /** Replays the next page of the log into a replica, and says whether there may be more. */
  private async readPage(replica: Replica): Promise<boolean> {
    const { matchId } = this;
    const { redis, slices } = this.executor;
    const [page, time] = await Promise.all([
      readLog(redis, matchId, replica.seq),
      readClock(redis, matchId),
    ]);
    this.clock = time?.clock;
    this.offsetMs = (time?.nowMs ?? 0) - performance.now();
    await slices.each(page.entries, (entry) => replica.add(entry));
    if (this.game.shared) {
      const seats = Math.min(replica.match.names.length, MAX_WORKERS_SHOWN);
      this.workers = await readSeatWorkers(redis, matchId, seats);
    }
    return page.more;
  }

  /** Tells every watcher of the changes, after any round of notifying that is under way. */
  private notifySoon(): void {
    if (this.isNotifyScheduled) return;
    this.isNotifyScheduled = true;
    this.notifying = this.notifying.then(async () => {
      await sleep(Math.max(0, this.notifiedAtMs + NOTIFY_EVERY_MS - performance.now()));
      this.isNotifyScheduled = false;
      this.notifiedAtMs = performance.now();
      await this.executor.slices.each([...this.watchers], (watcher) => watcher());
    });
  }
}
