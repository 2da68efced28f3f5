import type { Call, Seat, Strategy } from './definition';
import type { Plan } from './definition-io';
import { Refusal } from './errors';
import type { GameTypes } from './game';
import type { Match, Step } from './match';
import { Random } from './random';
import { choose, strategyKey, type Choice } from './strategy';

/** Whoever plays the seats of a match in this process. Either method may return a promise. */
export interface Players {
  /** Has each of the seats choose. None of them sees another's answer. */
  ask(seats: readonly Seat[]): Promise<unknown> | undefined;
  /** Plays the answer of one seat. It returns nothing if the match is to be left unfinished. */
  move(seat: Seat, atMs: number): Step | Refusal | undefined | Promise<Step | Refusal | undefined>;
}

/**
 * The loop of every match in one process: ask the waiting seats, apply their answers in seat order, and repeat.
 * It yields each step. If `players` returns a promise, it yields that too, and the caller must await it before
 * going on. So the same loop serves bots and strategies, and strategies do not pay for `await`.
 */
export function* playMatch(
  match: Match,
  players: Players,
): Generator<Step | Promise<unknown>, void> {
  if (match.isOver) return;
  for (const { seats, atMs } of callsOf(match)) {
    if (seats.length === 0) break;
    const asking = players.ask(seats);
    if (asking) yield asking;
    for (let asked = seats, at = 0; at < asked.length; asked = stillAsked(match, asked, ++at)) {
      const seat = asked[at]!;
      let step = players.move(seat, atMs);
      if (step instanceof Promise) yield step.then((settled) => (step = settled));
      if (!step) return;
      if (step instanceof Refusal)
        throw new Error(`${match.names[seat]} broke the rule ${step.rule}: ${step.reason}`);
      yield step;
      if (match.isOver) return;
    }
  }
  throw new Error('The match has no outcome, but no seat may act.');
}

/** Built-in strategies as players. `strategies` is by seat. */
export function strategyPlayers(
  match: Match,
  strategies: readonly (Strategy | undefined)[],
): Players {
  const key = strategyKey(match.header.seed);
  const memories: unknown[] = [];
  const choices: Choice[] = [];
  return {
    ask(seats): undefined {
      for (const seat of seats)
        choices[seat] = choose(
          match.game,
          strategies[seat]!,
          key,
          match.prompt(seat, memories[seat]),
        );
    },
    move(seat, atMs) {
      const { action, memory } = choices[seat]!;
      memories[seat] = memory;
      return match.apply({ seat, action, atMs });
    },
  };
}

/** Plays a match of built-in strategies in this process, and yields each step. */
export function playLocally<T extends GameTypes>(
  match: Match<T>,
  strategies: readonly Strategy[],
): Generator<Step<T>, void> {
  return playMatch(match, strategyPlayers(match, strategies)) as Generator<Step<T>, void>;
}

/**
 * One move can end a phase for the other seats that were asked with it. This takes the seats that were asked, of
 * which the first `played` have moved, and drops those of the rest that the game no longer waits for.
 */
function stillAsked(match: Match, seats: readonly Seat[], played: number): readonly Seat[] {
  if (match.game.freeRunning || played === seats.length) return seats;
  const waiting = match.waiting();
  // Nearly always, exactly the rest are waiting.
  if (seats.every((seat, at) => at < played || seat === waiting[at - played])) return seats;
  const wanted = new Set(waiting);
  return seats.filter((seat, at) => at < played || wanted.has(seat));
}

/** Says who is asked next, for as long as it is read. */
function callsOf(match: Match): Iterable<Call> {
  const { game, state, header } = match;
  return (
    game.freeRunning?.schedule(state, Random.fromSeed(header.seed, 'schedule')) ?? phases(match)
  );
}

function* phases(match: Match): Generator<Call> {
  for (;;) yield { seats: match.waiting(), atMs: 0 };
}

/** Plays a match that happened elsewhere. Throws if the rules refuse any of it. */
export function* playScript(
  match: Match,
  script: NonNullable<Plan['script']>,
): Generator<Step, void> {
  for (const line of script) {
    const step = 'kind' in line ? match.notify(line) : match.play(line);
    if (step instanceof Refusal) throw new Error(`${step.rule}: ${step.reason}`);
    yield step;
  }
}
