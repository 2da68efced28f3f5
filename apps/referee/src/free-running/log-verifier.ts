import { BreachError, type Seat } from '@cairn/engine';
import type { Job } from '@cairn/protocol';
import { pause } from '@cairn/service';
import type { LogPage } from '@cairn/store';
import {
  isBuiltIn,
  replayBacklogPage,
  replayPage,
  type MatchDriver,
  type DriverContext,
} from '../match-driver';

/** Reading at intervals costs Redis far less than waking on every entry. */
const READ_EVERY_MS = 50;
/** With many matches, each is read less often. A frozen one only waits longer for its result. */
const READ_EVERY_MS_PER_MATCH = 2;
const READ_AT_LEAST_EVERY_MS = 2000;

/** Follows a free-running match: every move that the script commits is replayed through the rules. */
export class LogVerifier implements MatchDriver {
  readonly queue = 'stints';
  private caughtUp = false;
  /** For each seat that is played from outside: the turn that it is at, and since when. */
  private readonly awaited = new Map<Seat, { turn: number; sinceMs: number }>();

  constructor(private readonly held: DriverContext) {}

  /** Until the log has been read, any seat may need a stint. */
  jobs(): Job[] {
    const { rules, state, names, header } = this.held.match;
    if (rules.outcome(state)) return [];
    const seats = this.caughtUp ? rules.waiting(state) : [...names.keys()];
    const { matchId } = header;
    return seats.flatMap((seat) => {
      if (isBuiltIn(this.held, seat)) return { matchId, seat };
      return this.needsAutomaticMove(seat)
        ? { matchId, seat, turn: this.held.match.turnOf(seat) }
        : [];
    });
  }

  /** A person is not asked for a move that leaves no choice, nor waited for past the time limit. */
  private needsAutomaticMove(seat: Seat): boolean {
    const { match, matchInfo } = this.held;
    const turn = match.turnOf(seat);
    if (this.awaited.get(seat)?.turn !== turn)
      this.awaited.set(seat, { turn, sinceMs: performance.now() });
    const late =
      performance.now() - this.awaited.get(seat)!.sinceMs > (matchInfo.moveTimeoutMs ?? Infinity);
    return late || match.rules.forcedAction?.(match.rules.view(match.state, seat)) !== undefined;
  }

  async run(): Promise<boolean> {
    const { context, match, priority, released } = this.held;
    await context.queues.stints.add(this.jobs(), { priority });

    for (let isBehind = true; !released.aborted;) {
      const page: LogPage | undefined = await (isBehind ? replayBacklogPage : replayPage)(
        this.held,
      );
      if (!page) return false;
      isBehind = page.more;
      if (page.frozen !== (match.rules.outcome(match.state) !== undefined)) {
        throw new BreachError(
          'WRONG_RESULT',
          'the script and the rules differ on whether it is over',
        );
      }
      if (page.frozen) return true;
      this.caughtUp ||= !page.more;
      const shareMs = Math.min(
        this.held.countHeld() * READ_EVERY_MS_PER_MATCH,
        READ_AT_LEAST_EVERY_MS,
      );
      if (!page.more) await pause(Math.max(READ_EVERY_MS, shareMs), released);
    }
    return false;
  }
}
