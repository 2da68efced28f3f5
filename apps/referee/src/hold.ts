import { BreachError, Match, type End, type Game } from '@cairn/engine';
import type { Briefing } from '@cairn/protocol';
import { repeat, type Context } from '@cairn/service';
import {
  finishMatch,
  readBriefing,
  readHeader,
  stopMatch,
  type Leases,
  type Post,
} from '@cairn/store';
import { Conductor } from './conductor';
import type { Duty } from './duty';
import { Follower } from './follower';

const CHECK_BOUNDS_EVERY_MS = 1000;

type Verdict = Pick<End, 'status' | 'winners' | 'reason'>;

/** A referee's hold on one match: it sees its duty done, and records the result. */
export class Hold {
  /** Undefined until the match has been read. */
  duty: Duty | undefined;
  private readonly over = new AbortController();

  constructor(
    private readonly context: Context,
    private readonly leases: Leases,
    private readonly game: Game,
    private readonly matchId: string,
    readonly lease: string,
    private readonly countHeld: () => number,
  ) {}

  get post(): Post {
    return { matchId: this.matchId, seat: 'referee' };
  }

  /** Resolves when the match has ended, the lease is lost, or `letGo` is called. */
  async run(): Promise<void> {
    const { context, leases, matchId, post, lease } = this;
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
      this.context.log.warn({ matchId: this.matchId, refused: 'LEASE_LOST' }, 'lost the match');
    this.letGo();
  }

  private async doDuty(): Promise<Verdict | undefined> {
    const { context, game, lease, countHeld } = this;
    const [header, briefing] = await Promise.all([
      readHeader(context.redis, this.matchId),
      readBriefing(context.redis, this.matchId),
    ]);
    if (!header || !briefing) throw new BreachError('NO_HEADER', 'its header is gone from Redis');
    const match = new Match(game.rules, header);
    const held = { context, game, match, briefing, lease, countHeld, letGo: this.over.signal };
    const { bounds } = briefing;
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
    { untilMs, length }: NonNullable<Briefing['bounds']>,
    match: Match,
  ): Promise<void> {
    if (Date.now() < untilMs && match.length < length) return;
    const { redis, settings } = this.context;
    await stopMatch(redis, this.matchId, settings.retainMs);
  }

  private async record({ status, winners, reason }: Verdict): Promise<void> {
    const { context, matchId, lease } = this;
    const { redis, settings, log, metrics } = context;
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
