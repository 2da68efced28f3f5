import type { Match } from '@cairn/engine';
import type { Clock } from '@cairn/protocol';

export interface Timing {
  /** How long a seat has for a move in a game with no clock of its own, if there is a limit. */
  moveTimeoutMs?: number;
  redisRunId: string;
}

/** The one deadline that stands in a phased match: the rules' own, or else the limit on a move. */
export class MatchClock {
  constructor(
    private readonly match: Match,
    private readonly timing: Timing,
    public clock: Clock | undefined,
  ) {}

  get deadlineAtMs(): number {
    return this.clock?.deadlineAtMs ?? Infinity;
  }

  /** Brings the clock into line with the match. `askedAnew` says whether a person's turn has just begun. */
  follow(nowMs: number, { awaited, askedAnew }: { awaited: boolean; askedAnew: boolean }): void {
    const { rules, state } = this.match;
    const { moveTimeoutMs, redisRunId } = this.timing;
    let dueAtMs = rules.deadlineAtMs?.(state);
    if (!rules.deadlineAtMs && awaited && moveTimeoutMs !== undefined)
      dueAtMs = askedAnew || !this.clock ? nowMs + moveTimeoutMs : this.clock.dueAtMs;
    if (dueAtMs === this.clock?.dueAtMs) return;
    this.clock =
      dueAtMs === undefined
        ? undefined
        : { dueAtMs, deadlineAtMs: dueAtMs, lengthMs: Math.max(dueAtMs - nowMs, 0), redisRunId };
  }

  /** Nobody could answer while Redis was down, so a deadline that has passed since is extended, once. */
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
