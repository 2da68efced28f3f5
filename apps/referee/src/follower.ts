import { BreachError, Match, type End, type Game } from '@cairn/engine';
import type { Stint } from '@cairn/protocol';
import { pause, repeat, type Context } from '@cairn/service';
import { finishMatch, readHeader, readLog, RENEW_EVERY_MS, type Leases } from '@cairn/store';

/** Reading at intervals costs Redis far less than waking on every entry. */
const READ_EVERY_MS = 50;

type Verdict = Pick<End, 'status' | 'winners' | 'reason'>;

/** A referee's hold on one match: it replays the log through the rules, and records the result. */
export class Watch {
  private readonly over = new AbortController();
  private match: Match | undefined;
  private caughtUp = false;

  constructor(
    private readonly context: Context,
    private readonly leases: Leases,
    private readonly game: Game,
    private readonly matchId: string,
    private readonly lease: string,
  ) {}

  /** The stints that should have a job now. Until the log has been read, that is every seat's. */
  stints(): Stint[] {
    const { match, matchId } = this;
    if (!match || match.rules.outcome(match.state)) return [];
    const seats = this.caughtUp ? match.rules.waiting(match.state) : [...match.names.keys()];
    return seats.map((seat) => ({ matchId, seat }));
  }

  /** Resolves when the match has ended, the lease is lost, or the service stops. */
  async run(): Promise<void> {
    const { context, leases, matchId, lease, over } = this;
    const post = { matchId, seat: 'referee' } as const;
    const renew = async (): Promise<void> => {
      if ((await leases.renew(post, lease)) || over.signal.aborted) return;
      context.log.warn({ matchId, refused: 'LEASE_LOST' }, 'lost the match');
      over.abort();
    };
    repeat(RENEW_EVERY_MS, over.signal, renew, context.onError);
    context.log.info({ matchId }, 'took the match');

    try {
      const verdict = await this.follow().catch(failure);
      if (verdict) await this.record(verdict);
    } finally {
      over.abort();
      await leases.release(post, lease);
    }
  }

  /** Resolves to the result, if the match reaches one while this referee holds it. */
  private async follow(): Promise<Verdict | undefined> {
    const { redis, queue, metrics, stopping } = this.context;
    const header = await readHeader(redis, this.matchId);
    if (!header) throw new BreachError('NO_HEADER', 'its header is gone from Redis');
    const match = (this.match = new Match(this.game.rules, header));
    await queue.add(this.stints());

    for (let length = 0; !this.over.signal.aborted && !stopping.aborted;) {
      const { entries, frozen, more } = await readLog(redis, this.matchId, length);
      for (const entry of entries) {
        if (entry.kind === 'end') return undefined;
        match.replay(entry);
        metrics.turns++;
      }
      length += entries.length;

      const outcome = match.rules.outcome(match.state);
      if (frozen !== (outcome !== undefined)) {
        throw new BreachError(
          'WRONG_RESULT',
          'the script and the rules differ on whether it is over',
        );
      }
      if (outcome) return outcome;
      this.caughtUp ||= !more;
      if (!more) await pause(READ_EVERY_MS);
    }
    return undefined;
  }

  private async record(verdict: Verdict): Promise<void> {
    const { context, matchId, lease } = this;
    const { redis, settings, log, metrics } = context;
    const answer = await finishMatch(redis, matchId, {
      ...verdict,
      lease,
      retainMs: settings.retainMs,
    });
    if (answer === 'FINISHED') {
      // The reason for a failure may show a hand, so it goes into the record alone.
      const { status, winners } = verdict;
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

/** A log that breaks the rules fails its match. Any other error leaves it for another try. */
function failure(error: unknown): Verdict {
  if (!(error instanceof BreachError)) throw error;
  return { status: 'failed', winners: [], reason: `${error.rule}: ${error.message}` };
}
