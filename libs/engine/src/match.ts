import { BreachError, Refusal } from './errors';
import type { Finished } from './game';
import { firstIssue, type Act, type End, type Entry, type Header, type Notice } from './log';
import { foldName } from './names';
import { parseQuickly } from './quick';
import { Random } from './random';
import type { GameTypes, Move, Rules, Seat } from './rules';

/** A log entry, and what it made happen. */
export interface Step<T extends GameTypes = GameTypes> {
  entry: Entry;
  events: T['event'][];
}

type Played<T extends GameTypes> = Step<T> & { entry: Act };

/** A match's state, brought forward by new moves (`play`) or by somebody's log (`replay`). */
export class Match<T extends GameTypes = GameTypes> {
  /** By seat: those in the header, then those who have joined. */
  names: readonly string[];
  readonly random: Random;
  readonly state: T['state'];
  /** The result, once the log's last entry has been played or replayed. */
  end: End | undefined;
  /** How many entries there have been, not counting the result. */
  length = 0;
  /** How often a round has been opened or closed by a notice. A host's order is for one such phase. */
  phase = 0;
  private readonly seatTurns: number[];
  private lastAtMs = 0;
  private foldedNames: Set<string> | undefined;

  constructor(
    readonly rules: Rules<T>,
    readonly header: Header,
  ) {
    const config = rules.config.safeParse(header.config);
    if (!config.success) throw new BreachError('BAD_CONFIG', firstIssue(config.error));
    if (header.seats.length < rules.seats.min || header.seats.length > rules.seats.max) {
      throw new BreachError(
        'BAD_CONFIG',
        `${rules.name} seats ${rules.seats.min} to ${rules.seats.max}`,
      );
    }
    this.names = header.seats.map((seat) => seat.name);
    this.random = Random.fromSeed(header.seed, 'match');
    this.state = rules.setup(config.data, this.names, this.random);
    this.seatTurns = this.names.map(() => 0);
  }

  /** How many turns a seat has played or missed, which is the number of its next turn. */
  turnOf(seat: Seat): number {
    return this.seatTurns[seat]!;
  }

  /** The action of a seat that fails to choose, if the game has one. */
  defaultAction(seat: Seat): T['action'] | undefined {
    return this.rules.action.safeParse(this.rules.defaultAction(this.rules.view(this.state, seat)))
      .data;
  }

  /** Applies a move from outside this program, unless it is malformed or the rules refuse it. */
  play(move: Move): Played<T> | Refusal {
    const { seat, atMs, fault } = move;
    if (this.seatTurns[seat] === undefined)
      return new Refusal('NO_SUCH_SEAT', `there is no seat ${seat}`);
    const untimely = this.refuseAt(atMs);
    if (untimely) return untimely;
    const { data: action, error } = parseQuickly(this.rules.action, move.action);
    if (error) return new Refusal('BAD_ACTION', firstIssue(error));
    if (fault && JSON.stringify(action) !== JSON.stringify(this.defaultAction(seat))) {
      return new Refusal('NOT_THE_DEFAULT', `a seat at fault (${fault}) gets the default action`);
    }
    return this.apply({ seat, action, atMs, fault });
  }

  /** Applies a well-formed move in a match that is not over, unless the rules refuse it. */
  apply(move: Move<T['action']>): Played<T> | Refusal {
    const { seat, action, atMs, fault } = move;
    const events = this.rules.apply(this.state, move, this.random);
    if (events instanceof Refusal) return events;
    const turn = this.seatTurns[seat]!++;
    this.length++;
    this.lastAtMs = atMs;
    const chance = this.rules.chance?.(events);
    return { entry: { kind: 'act', atMs, seat, turn, action, chance, fault }, events };
  }

  /** Applies a notice, unless the rules refuse it. */
  notify(notice: Notice): (Step<T> & { entry: Notice }) | Refusal {
    const { rules, state, names } = this;
    const refusal = this.refuseAt(notice.atMs) ?? this.refuseNotice(notice);
    if (refusal) return refusal;
    const missed =
      notice.kind === 'deadline' || notice.kind === 'close' ? rules.waiting(state) : [];
    const events =
      rules.notice?.(state, notice) ??
      new Refusal('NOT_IN_THIS_GAME', `${rules.name} has no ${notice.kind}`);
    if (events instanceof Refusal) return events;

    // A move that was meant for the round just closed must not count in the next.
    for (const seat of missed) this.seatTurns[seat]!++;
    if (notice.kind === 'join') {
      this.names = [...names, notice.name];
      this.seatTurns.push(0);
      this.foldedNames?.add(foldName(notice.name));
    } else if (notice.kind !== 'leave') {
      this.phase++;
    }
    this.length++;
    this.lastAtMs = notice.atMs;
    return { entry: notice, events };
  }

  /** Why the rules would refuse an action now, if they would. The match does not change. */
  tryOut(seat: Seat, action: unknown): Refusal | undefined {
    const step = this.copy().play({ seat, action, atMs: Number.MAX_SAFE_INTEGER });
    return step instanceof Refusal ? step : undefined;
  }

  /** A match that stands where this one does, and goes on by itself. */
  copy(): Match<T> {
    const { rules, header, random, ...changing } = this;
    const parts = { rules, header, random: new Random(random.state), ...structuredClone(changing) };
    return Object.assign(Object.create(Match.prototype) as Match<T>, parts);
  }

  /** The match as its reports take it. */
  finished(end: End): Finished<T> {
    return { header: this.header, names: this.names, state: this.state, end };
  }

  /** The last entry that the log should have if it ended now: the rules' outcome, or a stop. */
  result(): End {
    const { status, winners, reason } = this.rules.outcome(this.state) ?? STOPPED;
    return { kind: 'end', status, winners, turns: this.rules.turns(this.state), reason };
  }

  /** Checks an entry against the rules and applies it. Throws a `BreachError` if they differ. */
  replay(entry: Entry): T['event'][] {
    if (this.end) throw new BreachError('MATCH_ENDED', 'the log goes on after its result');
    if (entry.kind === 'act') return this.replayAct(entry);
    if (entry.kind !== 'end') return insist(this.notify(entry)).events;
    if (entry.status === 'failed') {
      throw new BreachError('MATCH_FAILED', `the match failed: ${entry.reason}`);
    }
    const [logged, due] = [entry, this.result()].map((end) => this.describe(end));
    if (logged !== due) {
      throw new BreachError('WRONG_RESULT', `the log says ${logged}, but its moves give ${due}`);
    }
    this.end = entry;
    return [];
  }

  private replayAct(entry: Act): T['event'][] {
    const name = this.names[entry.seat];
    const due = this.seatTurns[entry.seat] ?? entry.turn;
    if (entry.turn !== due) {
      throw new BreachError('TURN_ORDER', `${name} plays turn ${entry.turn}, but ${due} is due`);
    }
    const step = insist(this.play(entry));
    const [logged, drawn] = [entry.chance ?? [], step.entry.chance ?? []];
    if (logged.length !== drawn.length || logged.some((value, at) => value !== drawn[at])) {
      const reason = `the log says that chance gave ${name} [${logged}], but the seed gives [${drawn}]`;
      throw new BreachError('WRONG_CHANCE', reason);
    }
    return step.events;
  }

  private refuseAt(atMs: number): Refusal | undefined {
    if (this.end || this.rules.outcome(this.state))
      return new Refusal('MATCH_ENDED', 'the match is over');
    return atMs < this.lastAtMs
      ? new Refusal('TIME_ORDER', 'it is earlier than the last move')
      : undefined;
  }

  private refuseNotice(notice: Notice): Refusal | undefined {
    const { rules, state, names } = this;
    if (notice.kind === 'deadline' && notice.atMs < (rules.deadlineAtMs?.(state) ?? Infinity))
      return new Refusal('NOT_DUE', 'no deadline has come');
    if (notice.kind === 'leave' && notice.seat >= names.length)
      return new Refusal('NO_SUCH_SEAT', `there is no seat ${notice.seat}`);
    return notice.kind === 'join' ? this.refuseName(notice.name) : undefined;
  }

  /** Why nobody could join under this name, if nobody could. */
  refuseName(name: string): Refusal | undefined {
    const { rules, names } = this;
    this.foldedNames ??= new Set(names.map(foldName));
    if (this.foldedNames.has(foldName(name)))
      return new Refusal(
        'NAME_TAKEN',
        'somebody at this table has or had that name; choose another',
      );
    return names.length < rules.seats.max
      ? undefined
      : new Refusal('TABLE_FULL', 'every seat is taken');
  }

  private describe({ status, winners, turns }: End): string {
    return `${status} (winning seats [${winners}], ${turns} turns)`;
  }
}

function insist<Accepted>(step: Accepted | Refusal): Accepted {
  if (step instanceof Refusal) throw new BreachError(step.rule, step.reason);
  return step;
}

const STOPPED: Pick<End, 'status' | 'winners' | 'reason'> = { status: 'stopped', winners: [] };
