import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { InputError, tournament } from './index';

// The worker threads run only from the built package, so these tests use one thread.
const SHORT = { games: 6, seed: 's', workers: 1 };
const always = (pick) => () => ({ action: { pick } });

it('gives the same standings as the command', async () => {
  const entrants = ['basic', 'mine=shrewd', 'basic'];
  const result = await tournament({ game: 'sheriff', entrants, ...SHORT });
  const args = `tournament sheriff --games 6 --seed s --json --entrant ${entrants.join(' --entrant ')}`;
  const { stdout } = await cairn(args.split(' '), { cwd: scratchFolder() });
  const { out, ...printed } = JSON.parse(stdout);
  expect(out).toMatch(/^out\/tournament-sheriff-/);
  expect(result).toEqual({ ...printed, seconds: expect.any(Number) });
  expect(result.standings.map(({ entrant }) => entrant).sort()).toEqual([
    'basic',
    'basic 2',
    'mine',
  ]);
});

it('ranks functions, with or without a name, and gives each entrant one seat', async () => {
  const entrants = [always(100), { name: 'low', strategy: always(10) }];
  const options = { rounds: 1 };
  const result = await tournament({ game: 'two-thirds', options, entrants, games: 6 });
  expect(result).toMatchObject({
    turns: 12,
    standings: [
      { entrant: 'low', wins: 6 },
      { entrant: 'function-1', wins: 0 },
    ],
  });
});

it('keeps the number of seats that the options give', async () => {
  const options = { rounds: 1, players: 4 };
  const entrants = ['nash', 'crowd'];
  expect((await tournament({ game: 'two-thirds', options, entrants, ...SHORT })).turns).toBe(24);
});

it.each([
  [{ entrants: undefined }, 'from 2 to 64 entrants'],
  [{ entrants: ['a=basic', { name: 'a', strategy: 'greedy' }] }, "two are named 'a'"],
  [{ entrants: ['basic', 'nobody'] }, "entrants: sheriff has no strategy 'nobody'"],
  [{ games: 0 }, 'games must be a whole number'],
])('refuses a tournament with %j', async (change, message) => {
  const run = tournament({ game: 'sheriff', entrants: ['basic', 'greedy'], ...SHORT, ...change });
  await expect(run).rejects.toThrow(InputError);
  await expect(run).rejects.toThrow(message);
});
