import { Refusal } from './errors';
import type { Plan } from './game';
import type { Match, Step } from './match';
import { Random } from './random';
import type { Call, GameTypes, Seat } from './rules';
import { choose, strategyKey, type Choice, type Strategy } from './strategy';

/** Plays a match in this process, a move at a time, until its rules end it. */
export function* playLocally<T extends GameTypes>(
  match: Match<T>,
  strategies: readonly Strategy<T>[],
): Generator<Step<T>, void> {
  const { rules, state, header } = match;
  const key = strategyKey(header.seed);
  const memories: unknown[] = [];
  const choices: Choice<T['action']>[] = [];
  if (rules.outcome(state)) return;

  for (const { seats, atMs } of callsOf(match)) {
    if (seats.length === 0) break;
    // As on the services, seats that are asked at once do not see each other's answers.
    for (const seat of seats) {
      const prompt = {
        seat,
        turn: match.turnOf(seat),
        view: rules.view(state, seat),
        memory: memories[seat],
      };
      choices[seat] = choose(rules, strategies[seat]!, key, prompt);
    }
    for (let asked = seats, at = 0; at < asked.length; asked = stillAsked(match, asked, ++at)) {
      const seat = asked[at]!;
      const { action, memory } = choices[seat]!;
      const step = match.apply({ seat, action, atMs });
      if (step instanceof Refusal) {
        throw new Error(`${match.names[seat]} broke the rule ${step.rule}: ${step.reason}`);
      }
      memories[seat] = memory;
      yield step;
      if (rules.outcome(state)) return;
    }
  }
  throw new Error('The match has no outcome, but no seat may act.');
}

/**
 * One move can end a phase for the seats that were asked with it. Given the seats of a call, of which the
 * first `played` have moved, this leaves out those of the rest that the game no longer waits for.
 * A game with a schedule of its own decides for itself who moves.
 */
export function stillAsked(
  { rules, state }: Match,
  seats: readonly Seat[],
  played: number,
): readonly Seat[] {
  if (rules.schedule || played === seats.length) return seats;
  const waiting = rules.waiting(state);
  // Nearly always, exactly the rest are waiting.
  if (seats.every((seat, at) => at < played || seat === waiting[at - played])) return seats;
  const wanted = new Set(waiting);
  return seats.filter((seat, at) => at < played || wanted.has(seat));
}

/** Plays what happened elsewhere. Throws if the rules refuse any of it. */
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

/** Who is asked in-process, one call after another, for as long as it is read. */
export function callsOf(match: Match): Iterable<Call> {
  const { rules, state, header } = match;
  return rules.schedule?.(state, Random.fromSeed(header.seed, 'schedule')) ?? phases(match);
}

function* phases({ rules, state }: Match): Generator<Call> {
  for (;;) yield { seats: rules.waiting(state), atMs: 0 };
}
