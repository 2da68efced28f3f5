import { table } from '.';

it('aligns columns, and keeps a cell with a line break or an escape code on its line', () => {
  expect(
    table([
      ['NAME', 'SCORE', ''],
      ['a\nb\x1b', 7, ''],
    ]),
  ).toBe('NAME       SCORE\na b\\u{1b}  7');
  expect(table([])).toBe('');
});
