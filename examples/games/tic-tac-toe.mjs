import { defineGame } from 'cairn-games';

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];

export default defineGame({
  name: 'tic-tac-toe',
  seats: { min: 2, max: 2 },
  setup: () => ({ cells: Array(9).fill(null), toMove: 0 }),
  waiting: ({ toMove }) => [toMove],
  actions: ({ cells }) => cells.flatMap((owner, cell) => (owner === null ? [{ cell }] : [])),
  apply(state, seat, { cell }) {
    state.cells[cell] = seat;
    state.toMove = 1 - seat;
  },
  winners({ cells }) {
    const hasLine = (seat) => LINES.some((line) => [...line].every((cell) => cells[cell] === seat));
    const winners = [0, 1].filter(hasLine);
    return winners.length > 0 || !cells.includes(null) ? winners : undefined;
  },
});
