// Connect Four for the benchmark. Cairn hosts this module as a user's game, and boardgame.io calls the same functions.
// A board that is won or full is cleared, so that both systems are timed on moves and not on starting matches.

/** @typedef {{ columns: number[][], toMove: number, wins: number[] }} State Each column lists its discs' seats from the bottom. */

const [COLUMNS, ROWS] = [7, 6];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

const emptyBoard = () => Array.from({ length: COLUMNS }, () => /** @type {number[]} */ ([]));

/** @returns {State} */
export const setUp = () => ({ columns: emptyBoard(), toMove: 0, wins: [0, 0] });

/**
 * @param {State} state
 * @returns {number[]}
 */
export const openColumns = ({ columns }) =>
  columns.flatMap((discs, column) => (discs.length < ROWS ? [column] : []));

/**
 * @param {State} state
 * @param {number} column It must be open.
 * @returns {void}
 */
export function drop(state, column) {
  const { columns, toMove: seat } = state;
  const row = columns[column].push(seat) - 1;
  const run = (right, up) => {
    let steps = 1;
    while (columns[column + steps * right]?.[row + steps * up] === seat) steps++;
    return steps - 1;
  };
  const hasWon = DIRECTIONS.some(([right, up]) => run(right, up) + run(-right, -up) >= 3);
  if (hasWon) state.wins[seat]++;
  if (hasWon || openColumns(state).length === 0) state.columns = emptyBoard();
  state.toMove = 1 - seat;
}

export default {
  name: 'connect-four-rematch',
  seats: { min: 2, max: 2 },
  setup: setUp,
  waiting: ({ toMove }) => [toMove],
  actions: (state) => openColumns(state).map((column) => ({ column })),
  apply: (state, seat, { column }) => drop(state, column),
  winners: () => undefined,
};
