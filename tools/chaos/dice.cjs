// A user's game for the fault run. Every move draws from the generator, so a lost or repeated move changes all later throws.
module.exports = {
  name: 'dice',
  seats: { min: 3, max: 3 },
  setup: (seats) => ({ totals: Array(seats).fill(0), toMove: 0 }),
  waiting: ({ toMove }) => [toMove],
  actions: () => [{ dice: 1 }, { dice: 2 }],
  apply(state, seat, { dice }, random) {
    for (let die = 0; die < dice; die++) state.totals[seat] += 1 + random.below(6);
    state.toMove = (seat + 1) % state.totals.length;
  },
  scores: ({ totals }) => totals,
  winners({ totals }) {
    const seat = totals.findIndex((total) => total >= 50);
    return seat < 0 ? undefined : [seat];
  },
};
