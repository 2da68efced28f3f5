import { Refusal } from './errors';
import type { Plan } from './game';
import type { Match, Step } from './match';
import { Random } from './random';
import type { Call, GameTypes } from './rules';
import { choose, strategyKey, type Strategy } from './strategy';

/** Plays a match in this process, a move at a time, until its rules end it. */
export function* playLocally<T extends GameTypes>(
  match: Match<T>,
  strategies: readonly Strategy<T>[],
): Generator<Step<T>, void> {
  const { rules, state, header } = match;
  const key = strategyKey(header.seed);
  const memories: unknown[] = [];
  if (rules.outcome(state)) return;

  for (const { seats, atMs } of callsOf(match)) {
    if (seats.length === 0) break;
    // As on the services, seats that are asked at once do not see each other's answers.
    const choices = seats.map((seat) => {
      const prompt = {
        seat,
        turn: match.turnOf(seat),
        view: rules.view(state, seat),
        memory: memories[seat],
      };
      return choose(rules, strategies[seat]!, key, prompt);
    });
    for (let at = 0; at < seats.length; at++) {
      const seat = seats[at]!;
      const { action, memory } = choices[at]!;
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
