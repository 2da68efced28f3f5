import { BreachError, type End, type Game, type Match } from '@cairn/engine';
import { priorityOf, type MatchInfo, type Priority } from '@cairn/protocol';
import { loadHeader, repeat, setUpMatch, type Context, type Executors } from '@cairn/service';
import { finishMatch, readMatchInfo, stopMatch, type Leases, type Post } from '@cairn/store';
import { Conductor } from './conductor';
import type { Duty } from './duty';
import { Follower } from './follower';

const CHECK_BOUNDS_EVERY_MS = 1000;
/** When Redis is short of memory, a gateway's match is stopped if its log is longer than this, unless it is a class. */
const LONG_LOG = 10_000;

/** What all the matches of one referee share. */
export interface Shared {
  context: Context;
  leases: Leases;
  executors: Executors;
  /** How many matches this referee holds. */
  countHeld(): number;
  /** Whether Redis is so full that long logs must stop growing. */
  isShortOfMemory(): boolean;
}

type Verdict = Pick<End, 'status' | 'winners' | 'reason'>;

/** A referee's hold on one match: it sees its duty done, and records the result. */
export class Hold {
  /** Undefined until the match has been read. */
  duty: Duty | undefined;
  priority: Priority = 'bots';
  private readonly over = new AbortController();

  constructor(
    private readonly shared: Shared,
    private readonly game: Game,
    private readonly matchId: string,
    readonly lease: string,
  ) {}

  get post(): Post {
    return { matchId: this.matchId, seat: 'referee' };
  }

  /** Resolves when the match has ended, the lease is lost, or `letGo` is called. */
  async run(): Promise<void> {
    const { matchId, post, lease } = this;
    const { context, leases } = this.shared;
    context.log.info({ matchId }, 'took the match');

    try {
      const verdict = await this.doDuty().catch(failure);
      if (verdict) await this.record(verdict);
    } finally {
      this.letGo();
      await leases.release(post, lease);
    }
  }

  letGo(): void {
    this.over.abort();
  }

  /** Says that its lease could not be renewed. */
  lose(): void {
    if (!this.over.signal.aborted)
      this.shared.context.log.warn(
        { matchId: this.matchId, refused: 'LEASE_LOST' },
        'lost the match',
      );
    this.letGo();
  }

  private async doDuty(): Promise<Verdict | undefined> {
    const { game, matchId, lease } = this;
    const { context, executors, countHeld } = this.shared;
    const gone = new BreachError('NO_HEADER', 'its header is gone from Redis');
    const matchInfo = await readMatchInfo(context.redis, matchId);
    if (!matchInfo) throw gone;
    const priority = (this.priority = priorityOf(matchInfo));
    const executor = executors[priority];
    const header = await loadHeader(executor, matchId);
    if (!header) throw gone;
    const match = await setUpMatch(executor, game.rules, header);
    const letGo = this.over.signal;
    const held = { context, game, match, matchInfo, priority, executor, lease, countHeld, letGo };
    const { bounds } = matchInfo;
    if (bounds)
      repeat(
        CHECK_BOUNDS_EVERY_MS,
        held.letGo,
        () => this.stopIfPast(bounds, match),
        context.onError,
      );
    this.duty = game.shared ? new Follower(held) : new Conductor(held);
    const ended = game.rules.outcome(match.state) !== undefined || (await this.duty.run());
    return ended ? match.result() : undefined;
  }

  /** As an operator would, so that a match that has just been won keeps its win. */
  private async stopIfPast(
    { untilMs, length }: NonNullable<MatchInfo['bounds']>,
    match: Match,
  ): Promise<void> {
    const isClass = match.header.seats.length === 0;
    const mostEntries = this.shared.isShortOfMemory() && !isClass ? LONG_LOG : length;
    if (Date.now() < untilMs && match.length < Math.min(length, mostEntries)) return;
    const { redis, settings } = this.shared.context;
    await stopMatch(redis, this.matchId, settings.retainMs);
  }

  private async record({ status, winners, reason }: Verdict): Promise<void> {
    const { matchId, lease } = this;
    const { redis, settings, log, metrics } = this.shared.context;
    const answer = await finishMatch(redis, matchId, {
      status,
      winners,
      reason,
      lease,
      retainMs: settings.retainMs,
    });
    if (answer === 'FINISHED') {
      // The reason for a failure may show a hand, so it goes into the record alone.
      log[status === 'failed' ? 'error' : 'info'](
        { matchId, status, winners },
        'recorded the result',
      );
    } else {
      metrics.refused(answer);
      log.warn({ matchId, refused: answer }, 'result refused');
    }
  }
}

/** A match that breaks the rules fails. Any other error leaves it for another try. */
function failure(error: unknown): Verdict {
  if (!(error instanceof BreachError)) throw error;
  return { status: 'failed', winners: [], reason: `${error.rule}: ${error.message}` };
}
