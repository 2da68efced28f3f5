// The rules for a person's deadline. The referee enforces them, and the gateway shows them.
// All times are milliseconds since the match began, by Redis's clock.
import type { Match } from '@cairn/engine';
import type { Clock, MatchInfo } from '@cairn/protocol';

/** In a free-running match each seat has its own deadline, counted from its last move. */
export function seatDeadlineAtMs(
  { moveTimeoutMs }: MatchInfo,
  lastMoveAtMs = 0,
): number | undefined {
  return moveTimeoutMs === undefined ? undefined : lastMoveAtMs + moveTimeoutMs;
}

/** A phased match has one deadline for all seats. `clock` is what the referee's `MatchClock` stored. */
export function phaseDeadlineAtMs({ game, state }: Match, clock?: Clock): number | undefined {
  if (!game.notices?.deadlineAtMs) return clock?.deadlineAtMs;
  // The stored clock may lag behind the log, so it counts only if it is for this deadline.
  const dueAtMs = game.notices.deadlineAtMs(state);
  return clock && clock.dueAtMs === dueAtMs ? clock.deadlineAtMs : dueAtMs;
}

export interface Timing {
  /** How long a person has for a move in a game that sets no deadlines itself. Undefined means no limit. */
  moveTimeoutMs?: number;
  redisRunId: string;
}

/** Tracks a phased match's deadline for the referee: the game's own, or else the time limit on a move. */
export class MatchClock {
  constructor(
    private readonly match: Match,
    private readonly timing: Timing,
    public clock: Clock | undefined,
  ) {}

  get deadlineAtMs(): number {
    return this.clock?.deadlineAtMs ?? Infinity;
  }

  /**
   * Sets or clears the deadline. `awaited` means a person is to move, and `askedAnew` that their
   * turn just began.
   */
  update(nowMs: number, { awaited, askedAnew }: { awaited: boolean; askedAnew: boolean }): void {
    const { game, state } = this.match;
    const { moveTimeoutMs, redisRunId } = this.timing;
    let dueAtMs = game.notices?.deadlineAtMs?.(state);
    if (!game.notices?.deadlineAtMs && awaited && moveTimeoutMs !== undefined)
      dueAtMs = askedAnew || !this.clock ? nowMs + moveTimeoutMs : this.clock.dueAtMs;
    if (dueAtMs === this.clock?.dueAtMs) return;
    this.clock =
      dueAtMs === undefined
        ? undefined
        : { dueAtMs, deadlineAtMs: dueAtMs, lengthMs: Math.max(dueAtMs - nowMs, 0), redisRunId };
  }

  /** Nobody could move while Redis was down, so a deadline that passed across a restart is extended once. */
  extendAfterOutage(nowMs: number): void {
    const { clock } = this;
    if (
      !clock?.redisRunId ||
      clock.redisRunId === this.timing.redisRunId ||
      nowMs < clock.deadlineAtMs
    )
      return;
    this.clock = { ...clock, deadlineAtMs: nowMs + clock.lengthMs, redisRunId: undefined };
  }
}
