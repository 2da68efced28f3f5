import * as z from 'zod';
import { defineGame, gameFrom } from './game';

interface Toy {
  config: { goal: number };
  state: { goal: number; totals: number[] };
  action: { dice: number };
  view: { total: number | null };
  event: number;
}

/** The engine's tests play this game. All throw dice in secret, and the first to the goal wins. */
export const toyDefinition = defineGame<Toy>({
  name: 'toy',
  seats: { min: 2, max: 3 },
  options: { goal: { type: 'integer', description: 'the total that wins', required: true } },
  schemas: {
    action: z.object({ dice: z.int() }),
    view: z.object({ total: z.int().nullable() }),
  },
  setup: (seats, _random, { goal }) => ({ goal, totals: Array(seats).fill(0) }),
  waiting: ({ totals }) => [...totals.keys()],
  refuse: (_state, _seat, { dice }) =>
    dice < 1 || dice > 2 ? { rule: 'DICE', reason: 'throw one die or two' } : undefined,
  apply(state, seat, { dice }, random) {
    const throws = Array.from({ length: dice }, () => 1 + random.below(6));
    for (const pips of throws) state.totals[seat]! += pips;
    return throws;
  },
  events: { chance: (throws) => throws },
  view: ({ totals }, viewer) => ({ total: viewer === 'spectator' ? null : totals[viewer]! }),
  defaultAction: () => ({ dice: 1 }),
  winners({ totals, goal }) {
    const winner = totals.findIndex((total) => total >= goal);
    return winner < 0 ? undefined : [winner];
  },
  strategies: { any: (_view, _memory, random) => ({ action: { dice: 1 + random.below(2) } }) },
  defaultStrategies: ['any'],
  skipChecks: true,
});

export const toy = gameFrom(toyDefinition);
