import { checkedScores, checkedSeats } from './call-checks';
import { blameChangedCode } from './changed-code';
import type { Seat } from './definition';
import type { Finished } from './definition-io';
import { BreachError, Refusal } from './errors';
import type { Game, GameTypes } from './game';
import {
  firstIssue,
  type Act,
  type End,
  type Entry,
  type Header,
  type Move,
  type Notice,
} from './log';
import { foldName } from './names';
import { parseQuickly } from './quick';
import { Random } from './random';
import { defaultActionFor, type Prompt } from './strategy';

/** A match that has not ended after this many moves ends as `limit`, unless its game sets `skipChecks`. */
export const MOVE_LIMIT = 100_000;

/** How a match has ended by its own rules. */
export interface Outcome extends Pick<End, 'status' | 'winners' | 'reason'> {
  /** By seat, if the game has `scores`. */
  scores?: readonly number[];
}

/** A log entry, and what it made happen. */
export interface Step<T extends GameTypes = GameTypes> {
  entry: Entry;
  events: T['event'][];
}

type Played<T extends GameTypes> = Step<T> & { entry: Act };

/** The state of one match. It advances by new moves (`play`) or by the entries of a log (`replay`). */
export class Match<T extends GameTypes = GameTypes> {
  /** By seat: those in the header, then those who have joined. */
  names: readonly string[];
  readonly random: Random;
  readonly state: T['state'];
  /** The result, once the log's last entry has been played or replayed. */
  end: End | undefined;
  /** How many entries there have been, not counting the result. */
  length = 0;
  /** How often a notice has opened or closed a round. A host's command names this number, so a retry counts once. */
  phase = 0;
  /** The seats that have left. Somebody else may join under the name of such a seat. */
  readonly left = new Set<Seat>();
  private moves = 0;
  private readonly seatTurns: number[];
  private lastAtMs = 0;
  private foldedNames: Set<string> | undefined;

  constructor(
    readonly game: Game<T>,
    readonly header: Header,
  ) {
    this.names = header.seats.map((seat) => seat.name);
    this.random = Random.fromSeed(header.seed, 'match');
    this.seatTurns = this.names.map(() => 0);
    try {
      this.state = setUp(game, header, this.random);
    } catch (error) {
      throw blameChangedCode(game, header, error);
    }
  }

  /** How many turns have been played, as the game counts them. */
  get turns(): number {
    return this.game.turns?.(this.state) ?? this.moves;
  }

  /** Whether the rules have ended the match. A match that was stopped has an `end`, but is not over by its rules. */
  get isOver(): boolean {
    const { game, state, moves } = this;
    return (
      (game.winners(state) ?? undefined) !== undefined || (!game.skipChecks && moves >= MOVE_LIMIT)
    );
  }

  /** How the rules have ended the match, if they have. */
  outcome(): Outcome | undefined {
    if (!this.isOver) return undefined;
    const given = this.game.winners(this.state) ?? undefined;
    const winners = [...this.seatList('winners', given === undefined ? [] : given)];
    const how =
      given === undefined
        ? { status: 'limit' as const }
        : winners.length > 0
          ? { status: 'won' as const }
          : (this.game.noWinner?.(this.state) ?? { status: 'draw' as const });
    return { ...how, winners, scores: this.scores() };
  }

  /** By seat, if the game has `scores`. Until the match ends, they may give secrets away. */
  scores(): readonly number[] | undefined {
    const { game, state, names } = this;
    return game.scores && checkedScores(game.name, game.scores(state), names.length);
  }

  /** The seats that may move now, in rising order. There are none once the match has ended. */
  waiting(): readonly Seat[] {
    return this.end || this.isOver ? [] : this.seatList('waiting', this.game.waiting(this.state));
  }

  /** How many turns a seat has played or missed, which is the number of its next turn. */
  turnOf(seat: Seat): number {
    return this.seatTurns[seat]!;
  }

  /** What a seat is told when it is asked to move. */
  prompt(seat: Seat, memory?: unknown): Prompt {
    const { game, state } = this;
    const actions = game.actions && ((): unknown[] => [...game.actions!(state, seat)]);
    return { seat, turn: this.turnOf(seat), view: game.view(state, seat), actions, memory };
  }

  /** The action of a seat that fails to choose, if the game has one. */
  defaultAction(seat: Seat): T['action'] | undefined {
    return this.game.schemas.action.safeParse(defaultActionFor(this.game, this.prompt(seat))).data;
  }

  /** Applies a move from outside this program, unless it is malformed or the rules refuse it. */
  play(move: Move): Played<T> | Refusal {
    const wellFormed = this.read(move);
    return wellFormed instanceof Refusal ? wellFormed : this.apply(wellFormed);
  }

  /** Says why the rules would refuse an action now, if they would. The match does not change. */
  tryOut(seat: Seat, action: unknown): Refusal | undefined {
    const move = this.read({ seat, action, atMs: Number.MAX_SAFE_INTEGER });
    return move instanceof Refusal ? move : this.refuse(move, move.action);
  }

  /** Applies a well-formed move in a match that is not over, unless the rules refuse it. */
  apply(move: Move<T['action']>): Played<T> | Refusal {
    const { game } = this;
    const { seat, action, atMs, fault } = move;
    // The game gets a copy of the action, exactly as a replay will read it from the record.
    const recorded: T['action'] = game.skipChecks ? action : JSON.parse(JSON.stringify(action));
    const refusal = this.refuse(move, recorded);
    if (refusal) return refusal;
    const events = game.apply(this.state, seat, recorded, this.random, move);
    const turn = this.seatTurns[seat]!++;
    this.length++;
    this.moves++;
    this.lastAtMs = atMs;
    const chance = game.events?.chance?.(events);
    return { entry: { kind: 'act', atMs, seat, turn, action, chance, fault }, events };
  }

  /** Applies a notice, unless the rules refuse it. */
  notify(notice: Notice): (Step<T> & { entry: Notice }) | Refusal {
    const { game, state, names } = this;
    const refusal = this.refuseAt(notice.atMs) ?? this.refuseNotice(notice);
    if (refusal) return refusal;
    const missed = notice.kind === 'deadline' || notice.kind === 'close' ? this.waiting() : [];
    // A player may leave any game. If its rules take no notice, the seat stays and gets default actions.
    if (!game.notices && notice.kind !== 'leave')
      return new Refusal('NOT_IN_THIS_GAME', `${game.name} has no ${notice.kind}`);
    const events = game.notices ? game.notices.apply(state, notice) : [];
    if (!Array.isArray(events)) return new Refusal(events.rule, events.reason);

    // A move that was meant for the round just closed must not count in the next.
    for (const seat of missed) this.seatTurns[seat]!++;
    if (notice.kind === 'join') {
      this.names = [...names, notice.name];
      this.seatTurns.push(0);
      this.foldedNames?.add(foldName(notice.name));
    } else if (notice.kind === 'leave') {
      this.left.add(notice.seat);
      this.foldedNames = undefined;
    } else {
      this.phase++;
    }
    this.length++;
    this.lastAtMs = notice.atMs;
    return { entry: notice, events };
  }

  /** An independent copy of the match as it stands. */
  copy(): Match<T> {
    const { game, header, random, ...changing } = this;
    const parts = { game, header, random: new Random(random.state), ...structuredClone(changing) };
    return Object.assign(Object.create(Match.prototype) as Match<T>, parts);
  }

  /** The ended match, in the form that a game's `text` and `files` take. */
  finished(end: End): Finished<T['state']> {
    const { header, names, state } = this;
    return { header, names, state, end, scores: this.scores() };
  }

  /** The last entry that the log should have if it ended now: the rules' outcome, or else a stop. */
  result(): End {
    const { status, winners, reason } = this.outcome() ?? STOPPED;
    return { kind: 'end', status, winners, turns: this.turns, reason };
  }

  /** Checks an entry against the rules and applies it. Throws a `BreachError` if they differ. */
  replay(entry: Entry): T['event'][] {
    try {
      return this.replayEntry(entry);
    } catch (error) {
      throw blameChangedCode(this.game, this.header, error);
    }
  }

  private replayEntry(entry: Entry): T['event'][] {
    if (this.end) throw new BreachError('MATCH_ENDED', 'the log goes on after its result');
    if (entry.kind === 'act') return this.replayAct(entry);
    if (entry.kind !== 'end') return orBreach(this.notify(entry)).events;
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

  /** Checks all of a move but the game's rules, and returns it with its action parsed. */
  private read({ seat, action: given, atMs, fault }: Move): Move<T['action']> | Refusal {
    if (this.seatTurns[seat] === undefined)
      return new Refusal('NO_SUCH_SEAT', `there is no seat ${seat}`);
    const untimely = this.refuseAt(atMs);
    if (untimely) return untimely;
    const { data: action, error } = parseQuickly(this.game.schemas.action, given);
    if (error) return new Refusal('BAD_ACTION', firstIssue(error));
    if (fault && JSON.stringify(action) !== JSON.stringify(this.defaultAction(seat))) {
      return new Refusal('NOT_THE_DEFAULT', `a seat at fault (${fault}) gets the default action`);
    }
    return { seat, action, atMs, fault };
  }

  private refuse(move: Move, action: T['action']): Refusal | undefined {
    if (!this.game.skipChecks && !this.waiting().includes(move.seat))
      return new Refusal('NOT_YOUR_MOVE', 'another seat is to move');
    return this.game.refuse(this.state, move.seat, action, move);
  }

  private seatList(part: string, seats: readonly Seat[]): readonly Seat[] {
    const { game, names } = this;
    return game.skipChecks ? seats : checkedSeats(game.name, part, seats, names.length);
  }

  private replayAct(entry: Act): T['event'][] {
    const name = this.names[entry.seat];
    const due = this.seatTurns[entry.seat] ?? entry.turn;
    if (entry.turn !== due) {
      throw new BreachError('TURN_ORDER', `${name} plays turn ${entry.turn}, but ${due} is due`);
    }
    const step = orBreach(this.play(entry));
    const [logged, drawn] = [entry.chance ?? [], step.entry.chance ?? []];
    if (logged.length !== drawn.length || logged.some((value, at) => value !== drawn[at])) {
      const reason = `the log says that chance gave ${name} [${logged}], but the seed gives [${drawn}]`;
      throw new BreachError('WRONG_CHANCE', reason);
    }
    return step.events;
  }

  private refuseAt(atMs: number): Refusal | undefined {
    if (this.end || this.isOver) return new Refusal('MATCH_ENDED', 'the match is over');
    return atMs < this.lastAtMs
      ? new Refusal('TIME_ORDER', 'it is earlier than the last move')
      : undefined;
  }

  private refuseNotice(notice: Notice): Refusal | undefined {
    const { game, state, names } = this;
    if (
      notice.kind === 'deadline' &&
      notice.atMs < (game.notices?.deadlineAtMs?.(state) ?? Infinity)
    )
      return new Refusal('NOT_DUE', 'no deadline has come');
    if (notice.kind === 'leave' && notice.seat >= names.length)
      return new Refusal('NO_SUCH_SEAT', `there is no seat ${notice.seat}`);
    if (notice.kind === 'leave' && !game.notices && this.left.has(notice.seat))
      return new Refusal('HAS_LEFT', `${names[notice.seat]} has already left`);
    return notice.kind === 'join' ? this.refuseName(notice.name) : undefined;
  }

  /** Says why nobody can join under this name, or returns nothing if somebody can. */
  refuseName(name: string): Refusal | undefined {
    const { game, names } = this;
    this.foldedNames ??= new Set(names.filter((_, seat) => !this.left.has(seat)).map(foldName));
    if (this.foldedNames.has(foldName(name)))
      return new Refusal('NAME_TAKEN', 'somebody has joined under that name; choose another');
    return names.length < game.seats.max
      ? undefined
      : new Refusal('TABLE_FULL', 'every seat is taken');
  }

  private describe({ status, winners, turns }: End): string {
    return `${status} (winning seats [${winners}], ${turns} turns)`;
  }
}

function setUp<T extends GameTypes>(game: Game<T>, header: Header, random: Random): T['state'] {
  const { name, seats, schemas } = game;
  const config = schemas.config.safeParse(header.config);
  if (!config.success) throw new BreachError('BAD_CONFIG', firstIssue(config.error));
  if (header.seats.length < seats.min || header.seats.length > seats.max)
    throw new BreachError('BAD_CONFIG', `${name} seats ${seats.min} to ${seats.max}`);
  return game.setup(header.seats.length, random, config.data);
}

function orBreach<Accepted>(step: Accepted | Refusal): Accepted {
  if (step instanceof Refusal) throw new BreachError(step.rule, step.reason);
  return step;
}

const STOPPED: Outcome = { status: 'stopped', winners: [] };
