import { defineGame } from 'cairn-games';

const COLUMNS = [1, 2, 3, 4, 5, 6, 7];
const COLOURS = ['red', 'yellow'];
const FILLS = { red: '#e5484d', yellow: '#ffd43b', empty: '#fff' };

const openColumns = (board) => COLUMNS.filter((column) => board[0][column - 1] === null);

/** Returns the board after a disc has dropped down a column. Row 0 is at the top. */
function dropped(board, column, colour) {
  const row = board.findLastIndex((cells) => cells[column - 1] === null);
  return board.with(row, board[row].with(column - 1, colour));
}

function hasFour(board, colour) {
  const isLine = (x, y, right, down) =>
    [0, 1, 2, 3].every((step) => board[y + step * down]?.[x + step * right] === colour);
  const startsLine = (x, y) =>
    isLine(x, y, 1, 0) || [-1, 0, 1].some((right) => isLine(x, y, right, 1));
  return board.some((cells, y) => cells.some((_, x) => startsLine(x, y)));
}

const winningColumns = (board, colour) =>
  openColumns(board).filter((column) => hasFour(dropped(board, column, colour), colour));

function drawColumn(board, column) {
  const discs = board.map((cells) => cells[column - 1] ?? 'empty');
  const circles = discs.map(
    (disc, row) => `<circle cx="30" cy="${30 + 60 * row}" r="24" fill="${FILLS[disc]}"/>`,
  );
  return `<g transform="translate(${60 * (column - 1)})" data-action='{"column":${column}}'>
    <title>Column ${column}, from the bottom: ${discs.toReversed().join(', ')}</title>
    <rect width="60" height="360" fill="#1d4ed8"/>${circles.join('')}</g>`;
}

export default defineGame({
  name: 'connect-four',
  description: 'drop discs down columns, and be the first with four in a line',
  seats: { min: 2, max: 2 },

  setup: () => ({ board: Array.from({ length: 6 }, () => COLUMNS.map(() => null)), next: 'red' }),
  waiting: ({ next }) => [COLOURS.indexOf(next)],
  actions: ({ board }) => openColumns(board).map((column) => ({ column })),
  apply(state, seat, { column }) {
    state.board = dropped(state.board, column, COLOURS[seat]);
    state.next = COLOURS[1 - seat];
    return `drops a ${COLOURS[seat]} disc down column ${column}`;
  },
  winners({ board }) {
    const winners = [0, 1].filter((seat) => hasFour(board, COLOURS[seat]));
    return winners.length > 0 || openColumns(board).length === 0 ? winners : undefined;
  },

  picture: ({ board }) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 360">
    <title>The board</title>${COLUMNS.map((column) => drawColumn(board, column)).join('')}</svg>`,

  strategies: {
    // It wins if it can, or else blocks, or else avoids a move that lets the other player win.
    careful({ board, next }, memory, random) {
      const other = COLOURS.find((colour) => colour !== next);
      const isSafe = (column) => winningColumns(dropped(board, column, next), other).length === 0;
      const open = openColumns(board);
      const choices = [winningColumns(board, next), open.filter(isSafe), open];
      return { action: { column: random.pick(choices.find((columns) => columns.length > 0)) } };
    },
  },
});
