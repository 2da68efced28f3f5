import type { Game, Seat } from '@cairn/engine';
import { isLarge, type MatchInfo, type Clock, type Acknowledgements } from '@cairn/protocol';
import type { Executor } from '@cairn/service';
import { setTimeout as sleep } from 'node:timers/promises';
import { readClock, readLog } from '@cairn/store';
import { modeOf, type GameMode } from '../game-modes';
import type { LoadedHeader } from './match-loader';
import { Replica } from './replica';

/** Watchers are told of changes no more often than this, however fast a match goes. */
const NOTIFY_EVERY_MS = 100;

type Acknowledgement = Acknowledgements[string];

/** One match as this gateway knows it. All who watch the match here share it. */
export class Feed {
  readonly matchId: string;
  readonly game: Game;
  readonly mode: GameMode;
  readonly executor: Executor;
  /** Gives back this match's share of the gateway's memory. */
  readonly release: () => void;
  readonly watchers = new Set<() => void>();
  usedAtMs = performance.now();
  workers: string[] | undefined;
  readonly matchInfo: MatchInfo;
  /** The deadline that a phased match's referee has stored. */
  clock: Clock | undefined;
  /** The match's time less this process's. */
  private offsetMs = 0;
  private readonly ackListeners = new Map<string, (ack?: Acknowledgement) => void>();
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
    this.mode = modeOf(game);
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
    return this.watchers.size + this.ackListeners.size > 0;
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
  invalidate(): void {
    this.isStale = true;
  }

  /** The referee's ack on a message, once the log has been read with it; undefined if none comes in time. */
  waitForAck(correlationId: string, withinMs: number): Promise<Acknowledgement | undefined> {
    return new Promise((resolve) => {
      const settle = (ack?: Acknowledgement): void => {
        clearTimeout(timer);
        this.ackListeners.delete(correlationId);
        resolve(ack);
      };
      const timer = setTimeout(settle, withinMs);
      this.ackListeners.set(correlationId, settle);
    });
  }

  async onAcks(acks: Acknowledgements): Promise<void> {
    await this.refresh();
    for (const [correlationId, ack] of Object.entries(acks))
      this.ackListeners.get(correlationId)?.(ack);
  }

  /** The match's time at the deadline that stands, for a seat or for all. */
  deadlineAtMs(seat?: Seat): number | undefined {
    return this.replica.end ? undefined : this.mode.deadlineAtMs(this, seat);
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
    this.workers = await this.mode.readWorkers?.(this);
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
