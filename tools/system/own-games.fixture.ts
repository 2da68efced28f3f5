/**
 * The text of a user's game, in which the seats take turns to throw one or two dice until one reaches the goal.
 * `parts` is added to the end of the definition, and so replaces any part of the same name. `afterMove` ends `apply`.
 */
export function raceGame(name: string, { parts = '', afterMove = '' } = {}): string {
  return `import { defineGame } from 'cairn-games';
export default defineGame({
  name: '${name}',
  seats: { min: 2, max: 4 },
  options: { goal: { type: 'integer', description: 'the total that wins', default: 30 } },
  setup: (seats, random, { goal }) => ({ goal, totals: Array(seats).fill(0), toMove: 0, moves: 0 }),
  waiting: ({ toMove }) => [toMove],
  actions: () => [{ dice: 1 }, { dice: 2 }],
  apply(state, seat, { dice }, random) {
    for (let die = 0; die < dice; die++) state.totals[seat] += 1 + random.below(6);
    state.toMove = (seat + 1) % state.totals.length;
    state.moves++;
    ${afterMove}
  },
  scores: ({ totals }) => totals,
  winners({ totals, goal }) {
    const seat = totals.findIndex((total) => total >= goal);
    return seat < 0 ? undefined : [seat];
  },
  ${parts}
});
`;
}
