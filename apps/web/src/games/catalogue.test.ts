import { entryOf } from './catalogue';

it('tells a seat of Two Thirds that it is out, and only then', () => {
  const view = { table: { playing: [0, 2] } };
  expect([0, 1].map((seat) => entryOf('two-thirds').idle(view, seat))).toEqual([
    undefined,
    'You are out, and can watch the rest',
  ]);
});
