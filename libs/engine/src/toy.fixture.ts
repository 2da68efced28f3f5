import * as z from 'zod';
import { Refusal } from './errors';
import type { Playable } from './game';
import type { Rules } from './rules';

export interface Toy {
  config: { goal: number };
  state: { goal: number; totals: number[]; turns: number };
  action: { dice: number };
  view: { total: number | null };
  event: number;
}

const rules: Rules<Toy> = {
  name: 'toy',
  version: 1,
  seats: { min: 2, max: 3 },
  config: z.object({ goal: z.int() }),
  action: z.object({ dice: z.int() }),
  viewSchema: z.object({ total: z.int().nullable() }),
  setup: ({ goal }, names) => ({ goal, totals: names.map(() => 0), turns: 0 }),
  waiting: ({ totals }) => [...totals.keys()],
  apply(state, { seat, action: { dice } }, random) {
    if (dice < 1 || dice > 2) return new Refusal('DICE', 'throw one die or two');
    const throws = Array.from({ length: dice }, () => 1 + random.below(6));
    for (const pips of throws) state.totals[seat]! += pips;
    state.turns++;
    return throws;
  },
  chance: (throws) => throws,
  view: ({ totals }, viewer) => ({ total: viewer === 'spectator' ? null : totals[viewer]! }),
  defaultAction: () => ({ dice: 1 }),
  turns: (state) => state.turns,
  outcome({ totals, goal }) {
    const winner = totals.findIndex((total) => total >= goal);
    return winner < 0 ? undefined : { status: 'won', winners: [winner] };
  },
};

/** The engine's tests play this: all throw dice in secret, and the first to the goal wins. */
export const toy: Playable<Toy> = {
  rules,
  strategies: new Map([
    ['any', (_view, _memory, random) => ({ action: { dice: 1 + random.below(2) } })],
  ]),
};
