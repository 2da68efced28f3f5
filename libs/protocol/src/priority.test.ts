import { priorityOf } from './priority';

const bots = (count) => Array(count).fill('random');

it.each([
  ['a class', [], 100, 'people'],
  ['a table with a few bots', ['person', ...bots(16)], 100, 'people'],
  ['a table with many bots', ['person', ...bots(17)], 100, 'bots'],
  ['a large table', ['person', 'person'], 2_000_000, 'bots'],
  ['a match of bots', ['bot', 'random'], 100, 'bots'],
  ['a table that was stored with no size', ['person'], undefined, 'people'],
])('gives %s its priority', (_, strategies, bytes, priority) =>
  expect(priorityOf({ strategies, bytes })).toBe(priority),
);
