import { entryOf } from './catalogue';

it('tells a seat of Two Thirds that it is out, and only then', () => {
  const view = { table: { playing: [0, 2] } };
  expect([0, 1].map((seat) => entryOf('two-thirds').idle(view, seat))).toEqual([
    undefined,
    'You are out, and can watch the rest',
  ]);
});

it("puts names into Sheriff's ranking, and leaves a result without one alone", () => {
  const { result } = entryOf('sheriff');
  expect(result('1 BASIC 342\n0 PERSON -4', ['$& Ann', 'bot'])).toBe(
    'bot (seat 1) scores 342\n$& Ann (seat 0) scores -4',
  );
  expect(result('no winner: the match was stopped', [])).toBe('no winner: the match was stopped');
});
