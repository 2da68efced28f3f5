import { Refusal } from './errors';
import type { Match, Step } from './match';
import { Random } from './random';
import type { GameTypes, Seat } from './rules';
import { choose, strategyKey, type Strategy } from './strategy';

/**
 * Plays a match in this process, a move at a time, until its rules end it. Seats that may act at
 * once take turns round the table, from one that the seed chooses.
 */
export function* playLocally<T extends GameTypes>(
  match: Match<T>,
  strategies: readonly Strategy<T>[],
): Generator<Step<T>, void> {
  const { rules, state, header } = match;
  const key = strategyKey(header.seed);
  const firstSeat = Random.fromSeed(header.seed, 'first seat').below(match.names.length);
  const memories: unknown[] = [];

  while (!rules.outcome(state)) {
    for (const seat of roundTheTable(rules.waiting(state), firstSeat)) {
      const view = rules.view(state, seat);
      const prompt = { seat, turn: match.turnOf(seat), view, memory: memories[seat] };
      const { action, memory } = choose(rules, strategies[seat]!, key, prompt);
      const step = match.play({ seat, action, atMs: 0 });
      if (step instanceof Refusal) {
        throw new Error(`${match.names[seat]} broke the rule ${step.rule}: ${step.reason}`);
      }
      memories[seat] = memory;
      yield step;
      if (rules.outcome(state)) return;
    }
  }
}

function roundTheTable(seats: readonly Seat[], firstSeat: Seat): Seat[] {
  if (seats.length === 0) throw new Error('The match has no outcome, but no seat may act.');
  return [
    ...seats.filter((seat) => seat >= firstSeat),
    ...seats.filter((seat) => seat < firstSeat),
  ];
}
