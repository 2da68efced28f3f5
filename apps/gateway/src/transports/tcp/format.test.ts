import { formatTable, formatUpdate } from './format';

it("lists a table's players so that a comma in a name is not misread", () => {
  const players = ['Lee, Bo', 'ann', 'cy'].map((name) => ({ name, ready: name === 'cy' }));
  expect(formatTable({ name: 'friday', game: 'sheriff', players, seated: 3, seats: 4 })).toBe(
    'Table friday (sheriff), 3 of 4 seats: "Lee, Bo", ann and cy (ready)',
  );
});

it('repeats only the last line of a question when its clock starts', () => {
  const game = { text: {} };
  const first = {
    name: 'ann',
    news: [],
    turn: 0,
    view: { pot: 3 },
    actions: [1, 2],
    deadlineInMs: null,
  };
  const asked = formatUpdate(game, first, undefined).at(-1);
  const again = (changes) =>
    formatUpdate(game, { ...first, deadlineInMs: 9000, ...changes }, first, asked)[0].text;
  expect(again({})).toBe('Type your move: 1, 2 (9 s left).');
  expect(again({ view: { pot: 4 } })).toBe('pot: 4\nType your move: 1, 2 (9 s left).');
});
