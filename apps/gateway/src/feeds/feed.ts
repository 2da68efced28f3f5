import type { Game, Seat } from '@cairn/engine';
import { Interrupted } from '@cairn/loader';
import type { MatchInfo, Clock, Acknowledgements } from '@cairn/protocol';
import { compareCheckpoint, type Executor, type MatchError } from '@cairn/service';
import { setTimeout as sleep } from 'node:timers/promises';
import { readCheckpoint, readClock, readLog } from '@cairn/store';
import { modeOf, type GameMode } from '../game-modes';
import type { LoadedHeader } from './match-loader';
import { Replica } from './replica';

/** Subscribers are notified at most this often, however fast a match runs. */
const NOTIFY_EVERY_MS = 100;

type Acknowledgement = Acknowledgements[string];

/** Called when a replica can no longer be replayed or shown. It is called again at each read until it succeeds. */
export type ProblemListener = (feed: Feed, problem: MatchError) => Promise<void>;

/** Keeps a replica of one match up to date from its log. All of the match's subscribers share it. */
export class Feed {
  readonly matchId: string;
  readonly game: Game;
  readonly mode: GameMode;
  readonly executor: Executor;
  /** Releases the memory that is reserved for this match. */
  readonly release: () => void;
  readonly watchers = new Set<() => void>();
  usedAtMs = performance.now();
  workers: string[] | undefined;
  readonly matchInfo: MatchInfo;
  /** The deadline that a phased match's referee has stored. */
  clock: Clock | undefined;
  /** The match's time minus `performance.now()`. */
  private offsetMs = 0;
  private readonly ackListeners = new Map<string, (ack?: Acknowledgement) => void>();
  private lastRead: Promise<unknown> = Promise.resolve();
  private nextRead: Promise<void> | undefined;
  private isStale = false;
  private hasCaughtUp = false;
  private reportedProblem: MatchError | undefined;
  private isNotifyScheduled = false;
  private notifying: Promise<void> = Promise.resolve();
  private notifiedAtMs = -Infinity;

  private constructor(
    { game, header, matchInfo, executor, release }: LoadedHeader,
    public replica: Replica,
    private readonly onProblem: ProblemListener,
  ) {
    this.matchId = header.matchId;
    this.game = game;
    this.mode = modeOf(game);
    this.matchInfo = matchInfo;
    this.executor = executor;
    this.release = release;
  }

  static async open(loaded: LoadedHeader, onProblem: ProblemListener): Promise<Feed> {
    await loaded.executor.slices.next();
    try {
      return new Feed(loaded, new Replica(loaded.game, loaded.header), onProblem);
    } catch (error) {
      loaded.release();
      throw error;
    }
  }

  get isInUse(): boolean {
    return this.watchers.size + this.ackListeners.size > 0;
  }

  /** Resolves once every entry that is in the log now has been read. Concurrent callers share one read. */
  refresh(): Promise<void> {
    this.nextRead ??= this.lastRead.then(() => {
      this.nextRead = undefined;
      return this.read().catch((error: unknown) => {
        if (error instanceof Interrupted) this.invalidate();
        throw error;
      });
    });
    this.lastRead = this.nextRead.catch(() => undefined);
    return this.nextRead;
  }

  /** Makes the next read rebuild the replica from the start of the log. */
  invalidate(): void {
    this.isStale = true;
  }

  /** Resolves to the referee's acknowledgement once the replica has caught up, or to undefined on timeout. */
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

  /** The match's time at the current deadline, for a seat or for a spectator. */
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
    const { problem } = replica;
    // If Redis has restarted and lost writes, the replica is at fault and not the game.
    if (!problem || problem === this.reportedProblem || this.isStale) return;
    await this.onProblem(this, problem);
    this.reportedProblem = problem;
  }

  /** Replays the next page of the log into a replica, and returns whether there may be more. */
  private async readPage(replica: Replica): Promise<boolean> {
    const { matchId } = this;
    const { redis, slices } = this.executor;
    const [page, time, checkpoint] = await Promise.all([
      readLog(redis, matchId, replica.seq),
      readClock(redis, matchId),
      this.game.codeHash ? readCheckpoint(redis, matchId) : undefined,
    ]);
    this.clock = time?.clock;
    this.offsetMs = (time?.nowMs ?? 0) - performance.now();
    await slices.each(page.entries, (entry) => replica.add(entry));
    if (checkpoint && page.entries.length > 0)
      replica.unlessBroken(() => compareCheckpoint(replica.match, checkpoint));
    this.workers = await this.mode.readWorkers?.(this);
    return page.more;
  }

  /** Schedules one notification of all subscribers, after any that is in progress. */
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
