import { layOut } from './layout';

const NAMES = ['Ann', 'Bob'];
const shown = (key, value, names = NAMES) => layOut({ [key]: value }, names).fields[0];
const nine = [1, 2, 3, 4, 5, 6, 7, 8, 9];

it.each([
  ['toMove', 'To move'],
  ['last_bid', 'Last bid'],
  ['playerID', 'Player ID'],
  ['McCoy', 'McCoy'],
  ['x', 'x'],
])('labels %s as %s', (key, label) => expect(shown(key, 1).label).toBe(label));

it.each([
  [
    'rows of one length',
    'heights',
    [
      [1, 2],
      [3, null],
    ],
    'grid',
  ],
  ['rows of several lengths', 'piles', [[1, 2], [3]], 'fields'],
  ['a square that is named as a board', 'cells', nine, 'grid'],
  ['a square with empty cells', 'marks', nine.with(4, null), 'grid'],
  ['a hand of nine cards', 'hand', nine, 'text'],
  ['objects', 'history', [{ bid: 1 }, { passed: true }], 'table'],
])('lays out %s', (_, key, value, kind) => expect(shown(key, value).value.kind).toBe(kind));

it('takes a list for one value a seat only if its key and length say so', () => {
  expect(shown('scores', [3, 0.1 + 0.2]).value.fields).toMatchObject([
    { label: 'Ann', value: { text: '3' } },
    { label: 'Bob', value: { text: '0.3' } },
  ]);
  expect(shown('dice', [3, 4]).value.text).toBe('3, 4');
  expect(shown('bids', Array(9).fill(null), nine.map(String)).value.kind).toBe('text');
});

it('shows a bounded part of a huge view, and says how much is left out', () => {
  const wide = (depth) => (depth === 0 ? 'x' : Array(60).fill({ part: wide(depth - 1) }));
  expect(JSON.stringify(layOut(wide(8), NAMES)).length).toBeLessThan(300_000);
  expect(shown('log', Array(250).fill({ bid: 1 })).value.omitted).toBe(150);
  expect(shown('deck', Array(250).fill(1)).value.text).toMatch(/ \(250 in all\)$/);
  expect(shown('note', 'x'.repeat(9000)).value.text).toHaveLength(501);
});
