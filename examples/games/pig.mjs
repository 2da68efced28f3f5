// A player throws a die as often as they dare, and then banks the total. A throw of 1 loses the total.
import { defineGame } from 'cairn-games';

export default defineGame({
  name: 'pig',
  seats: { min: 2, max: 4 },
  options: {
    goal: { type: 'integer', description: 'the points that win', minimum: 1, default: 50 },
  },

  setup: (seats, random, { goal }) => ({
    goal,
    banked: Array(seats).fill(0),
    atRisk: 0,
    toMove: 0,
  }),
  waiting: ({ toMove }) => [toMove],
  actions: ({ atRisk }) =>
    atRisk > 0 ? [{ move: 'bank' }, { move: 'throw' }] : [{ move: 'throw' }],

  apply(state, seat, { move }, random) {
    const pips = move === 'throw' ? 1 + random.below(6) : 0;
    if (pips > 1) {
      state.atRisk += pips;
      return `throws ${pips}`;
    }
    if (move === 'bank') state.banked[seat] += state.atRisk;
    state.atRisk = 0;
    state.toMove = (seat + 1) % state.banked.length;
    return move === 'bank' ? `has ${state.banked[seat]}` : 'throws 1, and loses the turn';
  },

  scores: ({ banked }) => banked,
  winners({ banked, goal }) {
    const seat = banked.findIndex((points) => points >= goal);
    return seat < 0 ? undefined : [seat];
  },

  strategies: {
    twenty: ({ goal, banked, atRisk, toMove }) => ({
      action: { move: atRisk >= Math.min(20, goal - banked[toMove]) ? 'bank' : 'throw' },
    }),
  },
});
