import { planFrom, scriptedHost } from '../host.fixture';
import { game, range } from './match.fixture';

const FILES = {
  good: range(1, 33).join(),
  'my bag': range(2, 34).join(),
  ones: '1,'.repeat(40),
  bad: '1,x',
};
const [PLAYERS, X, Y, Z] = [
  'How many players?',
  ...[...'XYZ'].map((bag) => `Which file holds bag ${bag}?`),
];

async function plan(given, answers = []) {
  const host = scriptedHost(FILES, answers);
  return { ...(await planFrom(game, given, host)), said: host.said };
}

it('asks for the players, then X, Y and Z, and again after a bad answer', async () => {
  const { said, config, names } = await plan({}, [
    '0',
    '2',
    'good',
    'gone',
    '',
    'bad',
    '"my bag"',
    "'good'",
  ]);
  expect(said).toEqual([
    ...[
      PLAYERS,
      "the number of players must be a whole number from 1 to 10,000, not '0'",
      PLAYERS,
      X,
    ],
    ...[Y, 'gone: no such file', Y, 'type the path of a file of weights'],
    ...[Y, "bad:1: item 2 'x' is not an integer", Y, Z],
  ]);
  expect(names).toEqual(['player1', 'player2']);
  expect(config).toEqual({ bags: [range(1, 33), range(2, 34), range(1, 33)], maxTurns: 1_000_000 });
});

it('asks for all three files again when nobody could win', async () => {
  const { said } = await plan({ players: '1' }, ['ones', 'ones', 'ones', 'ones', 'ones', 'good']);
  expect(said).toEqual([X, Y, Z, expect.stringContaining('no ten pebbles weigh 100'), X, Y, Z]);
});

it('asks for fewer players when the given bags are too small', async () => {
  const { said, names } = await plan({ bags: ['good', 'good', 'good'] }, ['4', '3']);
  expect(said).toEqual([
    PLAYERS,
    'good: too few pebbles: it has 33 and needs 44 for 4 players (11 each)',
    PLAYERS,
  ]);
  expect(names).toHaveLength(3);
});

it.each([
  [{ players: '4' }, 'it has 33 and needs 44'],
  [{ players: '10001' }, 'from 1 to 10,000'],
  [{ maxTurns: '-1' }, '--max-turns must be a whole number'],
  [{ bags: ['good', 'good'] }, '--bags takes three files, for X, Y and Z, not 2'],
  [{ bags: ['ones', 'ones', 'ones'] }, 'ones: no ten pebbles weigh 100'],
  [{ bags: ['bad', 'good', 'gone'] }, "bad:1: item 2 'x' is not an integer\ngone: no such file"],
])('refuses the options %j', async (options, message) => {
  await expect(
    plan({ players: '3', bags: ['good', 'good', 'good'], ...options }),
  ).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});
