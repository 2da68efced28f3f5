import { BreachError, Refusal, type Match, type Seat } from '@cairn/engine';
import type { Ask } from '@cairn/protocol';
import type { Decision, Inbox, Received } from '@cairn/store';

export interface Terms {
  /** Whether a player service answers for a seat. If not, a person or somebody's bot does. */
  isBuiltIn(seat: Seat): boolean;
  /** How long any other seat has for a move, if there is a limit. */
  moveTimeoutMs?: number;
}

/** The asks that stand in a phased match, and what answers and time do to them. It does no I/O. */
export class Asking {
  private readonly asks: Map<Seat, Ask>;
  /** Built-in strategies' answers that wait for the others that were asked with them. */
  private readonly early = new Map<Seat, Received>();
  private decision = undecided();
  private nowMs = 0;

  constructor(
    private readonly match: Match,
    private readonly terms: Terms,
    standing: readonly Ask[],
  ) {
    this.asks = new Map(standing.map((ask) => [ask.seat, ask]));
  }

  /** The asks that a player service has yet to answer. */
  unanswered(): Ask[] {
    return [...this.asks.values()].filter(
      ({ seat }) => this.terms.isBuiltIn(seat) && !this.early.has(seat),
    );
  }

  /** How many more answers it takes before anything can be decided. */
  answersNeeded(): number {
    const outsideAsked = [...this.asks.keys()].some((seat) => !this.terms.isBuiltIn(seat));
    return outsideAsked ? 1 : this.unanswered().length;
  }

  /** The match's time at the next deadline, or Infinity. */
  nextDeadlineAtMs(): number {
    return Math.min(...[...this.asks.values()].map((ask) => ask.deadlineAtMs ?? Infinity));
  }

  /** Plays the answers, then any deadlines, and asks whoever is to move next. */
  decide({ answers, nowMs, drained }: Inbox, redisRunId?: string): Decision {
    this.decision = undecided();
    this.nowMs = nowMs;
    this.extendDeadlines(redisRunId);
    for (const answer of answers) this.receive(answer);
    this.playEarlyAnswers();
    if (drained) this.fireDeadlines();
    this.askWaitingSeats(redisRunId);
    return this.decision;
  }

  /** Nobody could answer while Redis was down, so a deadline that has passed since is extended, once. */
  private extendDeadlines(redisRunId: string | undefined): void {
    for (const ask of this.asks.values()) {
      if (!this.isDue(ask) || ask.redisRunId === undefined || ask.redisRunId === redisRunId)
        continue;
      this.setAsk(ask.seat, { ...ask, deadlineAtMs: this.deadline(), redisRunId: undefined });
    }
  }

  private receive(answer: Received): void {
    const { seat, turn, atMs, id } = answer;
    const ask = this.asks.get(seat);
    const wanted =
      ask?.turn === turn && !this.early.has(seat) && atMs < (ask.deadlineAtMs ?? Infinity);
    if (wanted && this.terms.isBuiltIn(seat)) return void this.early.set(seat, answer);

    this.decision.answered.push(id);
    const refusal = wanted && this.play(seat, answer);
    // The seat may answer again, but its deadline does not move.
    if (refusal && this.asks.has(seat)) this.setAsk(seat, { ...ask, refusal: { ...refusal } });
  }

  /** Together, in one write, and in seat order, so that a seed gives the same log as in-process. */
  private playEarlyAnswers(): void {
    if (this.unanswered().length > 0) return;
    for (const seat of [...this.early.keys()].sort((one, other) => one - other)) {
      const answer = this.early.get(seat);
      if (answer) this.insist(seat, this.play(seat, answer));
    }
  }

  private fireDeadlines(): void {
    for (const ask of this.asks.values()) {
      if (this.isDue(ask)) this.insist(ask.seat, this.play(ask.seat));
    }
  }

  private askWaitingSeats(redisRunId: string | undefined): void {
    const { match, terms } = this;
    for (const seat of this.waiting().filter((seat) => !this.asks.has(seat))) {
      const ask = {
        seat,
        turn: match.turnOf(seat),
        view: { ...match.rules.view(match.state, seat) },
      };
      // Our own slowness must never change a result, so a built-in strategy has no deadline.
      const timed = !terms.isBuiltIn(seat) && terms.moveTimeoutMs !== undefined;
      this.setAsk(seat, timed ? { ...ask, deadlineAtMs: this.deadline(), redisRunId } : ask);
    }
  }

  /** Plays a seat's answer, or with none its default action. */
  private play(seat: Seat, answer?: Received): Refusal | undefined {
    const move = answer
      ? { action: answer.action }
      : { action: this.match.defaultAction(seat), fault: 'timeout' as const };
    const step = this.match.play({ ...move, seat, atMs: this.nowMs });
    if (step instanceof Refusal) return step;

    this.decision.moves.push({ act: step.entry, answer });
    const waiting = new Set(this.waiting());
    for (const asked of this.asks.keys()) {
      if (asked === seat || !waiting.has(asked)) this.setAsk(asked, undefined);
    }
    return undefined;
  }

  private setAsk(seat: Seat, ask: Ask | undefined): void {
    this.decision.asks.set(seat, ask);
    if (ask) return void this.asks.set(seat, ask);
    this.asks.delete(seat);
    const early = this.early.get(seat);
    if (early) this.decision.answered.push(early.id);
    this.early.delete(seat);
  }

  /** A built-in strategy or a default action that breaks the rules is a fault of the game's own. */
  private insist(seat: Seat, refusal: Refusal | undefined): void {
    if (refusal)
      throw new BreachError(refusal.rule, `${this.match.names[seat]}: ${refusal.reason}`);
  }

  private waiting(): readonly Seat[] {
    const { rules, state } = this.match;
    return rules.outcome(state) ? [] : rules.waiting(state);
  }

  private isDue({ deadlineAtMs = Infinity }: Ask): boolean {
    return deadlineAtMs <= this.nowMs;
  }

  private deadline(): number {
    return this.nowMs + (this.terms.moveTimeoutMs ?? 0);
  }
}

function undecided(): Decision {
  return { moves: [], asks: new Map(), answered: [] };
}
