import { formatView } from './view';

it('shows fields as lines, a list of lists as a grid, and a list of objects as a table', () => {
  const view = {
    toMove: 1,
    isOpen: true,
    hand: ['KH', null],
    pile: [],
    board: [
      [null, 'red'],
      ['x', null],
    ],
    players: [{ coins: 80, legalGoods: [1, 2] }, { coins: 5 }],
    last: { byName: { McCoy: 3 }, unset: undefined },
    ragged: [[1, 2], [], [{ a: [3] }]],
  };
  expect(formatView(view).split('\n')).toEqual([
    'to move: 1',
    'is open: yes',
    'hand: KH, -',
    'pile: none',
    'board:',
    '  .   red',
    '  x   .',
    'players:',
    '  coins  legal goods',
    '  80     1, 2',
    '  5      -',
    'last:',
    '  by name:',
    '    McCoy: 3',
    'ragged:',
    '  - 1, 2',
    '  - none',
    '  - (a (3))',
  ]);
});

it('keeps text on its line, and escapes control characters', () => {
  expect(formatView({ 'a\nb': 'c\x1b[2J\nd' })).toBe('a b: c\\u{1b}[2J d');
});

it('does not pad every row to one long cell, and counts the lines past its limit', () => {
  const rows = Array.from({ length: 600 }, (_, at) => [at === 0 ? 'x'.repeat(1000) : 'y', 'z']);
  const lines = formatView(rows).split('\n');
  expect([lines[1], lines.at(-1), lines.length]).toEqual(['- y, z', '(and 100 more lines)', 501]);
});
