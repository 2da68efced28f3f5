import { BreachError, Refusal, type Act, type Match, type Notice, type Seat } from '@cairn/engine';
import type { Answer, Ask, Command } from '@cairn/protocol';
import type { Asked, Decision, Inbox, Received } from '@cairn/store';
import { MatchClock, type Timing } from './match-clock';

export interface Terms {
  /** Whether a player service answers for a seat. If not, a person or somebody's bot does. */
  isBuiltIn(seat: Seat): boolean;
  /** Undefined for a match of built-in strategies alone, which has no clock. */
  timing?: Timing;
}

/** Each ask holds a view and has a job, so a match with many bots asks them in groups of this size. */
export const MAX_OPEN_ASKS = 32;

const STALE_TURN = new Refusal('STALE_TURN', 'that was for another turn');
const LATE = new Refusal('LATE', 'the deadline had passed');

/** Who is asked in a phased match, and what letters and time do to it. It does no I/O. */
export class Asking {
  /** The asks that a player service has yet to answer. */
  private readonly asks: Map<Seat, Ask>;
  /** Built-in strategies' answers that wait for the others that were asked with them. */
  private readonly early = new Map<Seat, Received<Answer>>();
  private readonly timer: MatchClock | undefined;
  private waiting: ReadonlySet<Seat>;
  private decision = undecided();
  private nowMs = 0;

  constructor(
    private readonly match: Match,
    private readonly terms: Terms,
    { asks, clock }: Asked,
  ) {
    this.asks = new Map(asks.map((ask) => [ask.seat, ask]));
    this.timer = terms.timing && new MatchClock(match, terms.timing, clock);
    this.waiting = new Set(match.rules.waiting(match.state));
  }

  /** The asks that a player service has yet to answer. */
  unanswered(): Ask[] {
    return [...this.asks.values()];
  }

  /** Whether some of the built-in strategies that move together have answered already. */
  hasEarlyAnswers(): boolean {
    return this.early.size > 0;
  }

  /** How many more letters it takes before anything can be decided. */
  lettersNeeded(): number {
    return this.timer ? 1 : this.asks.size;
  }

  /**
   * The match's time at the next deadline, or Infinity. Our own slowness must never change a
   * result, so a round does not close on a built-in strategy.
   */
  nextDeadlineAtMs(): number {
    if (this.match.rules.deadlineAtMs && this.waitingBuiltIns().length > 0) return Infinity;
    return this.timer?.deadlineAtMs ?? Infinity;
  }

  /** Plays the letters, then any deadline, and asks whoever is to move next. */
  decide({ letters, nowMs, drained }: Inbox): Decision {
    const clockBefore = this.timer?.clock;
    this.decision = undecided();
    this.nowMs = nowMs;
    this.followClock();
    this.timer?.extendAfterOutage(nowMs);
    for (const letter of letters) this.receive(letter);
    this.catchUpTo(drained ? nowMs : -Infinity);
    this.askBuiltIns();
    if (this.timer?.clock !== clockBefore) this.decision.clock = this.timer?.clock ?? null;
    return this.decision;
  }

  private receive(letter: Received): void {
    const isCommand = 'kind' in letter;
    if (!isCommand && this.isDueFromBuiltIn(letter) && !this.early.has(letter.seat)) {
      this.early.set(letter.seat, letter);
      return this.dropAsk(letter.seat);
    }

    this.decision.answered.push(letter.id);
    if (isCommand) this.catchUpTo(letter.atMs);
    const refusal = isCommand ? this.grant(letter) : this.playOutsideAnswer(letter);
    if (letter.receipt) this.decision.verdicts[letter.receipt] = refusal ? { ...refusal } : null;
  }

  /** It is judged by when Redis got it, not by when a referee came to read it. */
  private playOutsideAnswer(answer: Received<Answer>): Refusal | undefined {
    if (this.terms.isBuiltIn(answer.seat) || answer.turn !== this.match.turnOf(answer.seat))
      return STALE_TURN;
    return answer.atMs < (this.timer?.deadlineAtMs ?? Infinity) ? this.play(answer) : LATE;
  }

  private grant(petition: Command): Refusal | undefined {
    const atMs = this.nowMs;
    if (petition.kind === 'leave') return this.notify({ kind: 'leave', seat: petition.seat, atMs });
    if (petition.kind !== 'join')
      return petition.phase === this.match.phase
        ? this.notify({ kind: petition.kind, atMs })
        : STALE_TURN;
    const refusal = this.notify({ kind: 'join', name: petition.name, atMs });
    if (!refusal) this.decision.seated.set(petition.ticketHash, this.match.names.length - 1);
    return refusal;
  }

  /** Every letter from before that time has been read, so a deadline that it has reached may fire. */
  private catchUpTo(atMs: number): void {
    this.playEarlyAnswers();
    if (this.nextDeadlineAtMs() <= atMs) this.fireDeadline();
  }

  /** Together, in one write, and in seat order, so that a seed gives the same log as in-process. */
  private playEarlyAnswers(): void {
    if (this.early.size === 0 || this.early.size < this.waitingBuiltIns().length) return;
    for (const seat of [...this.early.keys()].sort((one, other) => one - other)) {
      const answer = this.early.get(seat);
      if (answer) this.insist(seat, this.play(answer));
    }
  }

  private fireDeadline(): void {
    const { match } = this;
    if (match.rules.deadlineAtMs) return void this.notify({ kind: 'deadline', atMs: this.nowMs });
    for (const seat of this.awaitedOutside()) {
      if (!this.waiting.has(seat)) continue;
      this.insist(
        seat,
        this.play({
          seat,
          turn: match.turnOf(seat),
          action: match.defaultAction(seat),
          fault: 'timeout',
        }),
      );
    }
  }

  private askBuiltIns(): void {
    const { match, asks, early } = this;
    for (const seat of this.waitingBuiltIns()) {
      if (asks.size >= MAX_OPEN_ASKS) return;
      if (asks.has(seat) || early.has(seat)) continue;
      const view = { ...match.rules.view(match.state, seat) };
      const ask = { seat, turn: match.turnOf(seat), view };
      asks.set(seat, ask);
      this.decision.asks.set(seat, ask);
    }
  }

  private play(answer: Answer): Refusal | undefined {
    const { seat, action, fault } = answer;
    const step = this.match.play({ seat, action, fault, atMs: this.nowMs });
    if (step instanceof Refusal) return step;
    this.decision.accepted.push(answer);
    return this.add(step.entry);
  }

  private notify(notice: Notice): Refusal | undefined {
    const step = this.match.notify(notice);
    return step instanceof Refusal ? step : this.add(notice);
  }

  private add(entry: Act | Notice): undefined {
    const { match } = this;
    const before = this.waiting;
    this.decision.entries.push(entry);
    this.waiting = new Set(
      match.rules.outcome(match.state) ? [] : match.rules.waiting(match.state),
    );
    for (const ask of this.asks.values()) if (!this.isDue(ask)) this.dropAsk(ask.seat);
    for (const answer of this.early.values()) {
      if (this.isDue(answer)) continue;
      this.decision.answered.push(answer.id);
      this.early.delete(answer.seat);
    }
    this.followClock((seat) => !before.has(seat) || (entry.kind === 'act' && entry.seat === seat));
  }

  private followClock(isAskedAnew: (seat: Seat) => boolean = () => false): void {
    if (!this.timer) return;
    const awaited = this.awaitedOutside();
    this.timer.follow(this.nowMs, {
      awaited: awaited.length > 0,
      askedAnew: awaited.some(isAskedAnew),
    });
  }

  private awaitedOutside(): Seat[] {
    return [...this.waiting].filter((seat) => !this.terms.isBuiltIn(seat));
  }

  private waitingBuiltIns(): Seat[] {
    return [...this.waiting].filter((seat) => this.terms.isBuiltIn(seat));
  }

  /** Whether the match is waiting for this seat to play this turn. */
  private isDue({ seat, turn }: Pick<Ask, 'seat' | 'turn'>): boolean {
    return this.waiting.has(seat) && turn === this.match.turnOf(seat);
  }

  private isDueFromBuiltIn(answer: Answer): boolean {
    return this.terms.isBuiltIn(answer.seat) && this.isDue(answer);
  }

  private dropAsk(seat: Seat): void {
    if (this.asks.delete(seat)) this.decision.asks.set(seat, undefined);
  }

  /** A built-in strategy or a default action that breaks the rules is a fault of the game's own. */
  private insist(seat: Seat, refusal: Refusal | undefined): void {
    if (refusal)
      throw new BreachError(refusal.rule, `${this.match.names[seat]}: ${refusal.reason}`);
  }
}

function undecided(): Decision {
  return {
    entries: [],
    accepted: [],
    asks: new Map(),
    seated: new Map(),
    answered: [],
    verdicts: {},
  };
}
