import { defaultNames, Match, Random, readOptionValues } from '@cairn/engine';
import { findGame, gridMap } from '@cairn/games';
import { startTestRedis } from '@cairn/launcher/testing';
import { randomUUID } from 'node:crypto';
import { connect, createMatch, keys, Moves, readLog } from '.';

const game = findGame('monsters', 1);
let server, redis, moves;

beforeAll(async () => {
  server = await startTestRedis();
  redis = connect(server.url, () => undefined);
  moves = new Moves(redis, game);
});
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});

/** Stores a match, and builds a TypeScript copy that `catchUp` checks against the log. */
async function open(map, options, seed = 'seed', paceMs = 0) {
  const host = { readText: () => map, warn: () => undefined };
  const { config, names } = await game.input.plan(
    readOptionValues(game.name, game.options, { map: 'map', ...options }),
    host,
    'services',
  );
  const matchId = randomUUID();
  const header = {
    matchId,
    game: 'monsters',
    gameVersion: 1,
    seed,
    seats: defaultNames(names.length).map((name) => ({ name, strategy: 'roam' })),
    config,
  };
  await createMatch(redis, game, header, { paceMs });
  await redis.mset(names.flatMap((_, seat) => [keys.seatLease(matchId, seat), 'held']));
  const match = new Match(game, header);

  const move = (seat, action = game.view(match.state, seat)) => ({
    matchId,
    seat,
    turn: match.turnOf(seat),
    action,
    lease: 'held',
    attempt: 'a',
    worker: 'w',
    memory: '',
  });
  async function catchUp() {
    const { entries, frozen } = await readLog(redis, matchId, match.length);
    const events = entries.flatMap((entry) => match.replay(entry));
    expect(frozen).toBe(match.isOver);
    return events;
  }
  return { match, matchId, move, catchUp };
}

/** Simulates time passing, by moving the match's start back. */
const pass = (matchId, ms) => redis.hincrby(keys.match(matchId), 'createdAtMs', -ms);

it('has the Lua step and the TypeScript rules agree over seeded matches, with every kind of event', async () => {
  const seen = new Set();
  const settings = [
    [gridMap(12, 12), { monsters: '101', concurrency: '7', maxMoves: '40', stay: '0-5000' }],
    [gridMap(20, 20), { monsters: '150', concurrency: '1', maxMoves: '8', stay: '0-3' }],
    [gridMap(1, 30), { monsters: '25', concurrency: '25', maxMoves: '50' }],
    ['A east=B south=C\nB south=D\nC east=D', { monsters: '12', concurrency: '2' }],
  ];
  for (const [map, options] of settings) {
    for (const seed of ['a', 'b', 'c']) {
      const { match, matchId, move, catchUp } = await open(map, options, seed);
      const random = Random.fromSeed(seed, 'test');
      while (!match.isOver) {
        const seats = random.shuffled(match.waiting()).slice(0, 1 + random.below(8));
        await pass(matchId, random.below(1000));
        const { answers } = await moves.commit(seats.map((seat) => move(seat)));
        for (const { type } of await catchUp()) seen.add(type);
        for (const { refused } of answers) seen.add(refused);
        if (match.isOver) break;
        const { view, waitMs } = await moves.look({ matchId, seat: seats[0] });
        expect([view, waitMs === null]).toEqual([
          game.view(match.state, seats[0]),
          view.monster === null,
        ]);
      }
    }
  }
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'land',
      'travel',
      'fight',
      'tired',
      'trapped',
      'nowhere to land',
      'NOT_DUE',
      'NOT_NEXT',
    ]),
  );
});

it("has two monsters that head for each other's city at once meet, and not pass", async () => {
  let races = 0;
  for (const seed of 'abcdefgh') {
    const { match, move, catchUp } = await open('A east=B\nB west=A', { monsters: '2' }, seed, 1);
    await moves.commit([move(0), move(1)]);
    if ((await catchUp()).some(({ type }) => type === 'fight')) continue;
    races++;
    const both = await Promise.all([0, 1].map((seat) => moves.commit([move(seat)])));
    expect((await catchUp()).map(({ type }) => type)).toEqual(['travel', 'fight']);
    expect([both.map(({ committed }) => committed), match.state.standing.length]).toEqual([
      [1, 0],
      1,
    ]);
  }
  expect(races).toBeGreaterThan(0);
});

it('lets a herd that is not paced make a run of moves, whose retry makes none', async () => {
  const { match, move, catchUp } = await open(gridMap(5, 5), { monsters: '1' });
  const first = move(0);
  const { answers, committed } = await moves.commit([first]);
  await catchUp();
  expect([committed, answers[0].turn, match.length]).toEqual([16, 16, 16]);
  expect(await moves.commit([first])).toEqual({ answers, committed: 0 });
  expect((await moves.commit([{ ...first, turn: 15 }])).answers).toEqual([
    { refused: 'STALE_TURN' },
  ]);

  const paced = await open(gridMap(5, 5), { monsters: '1' }, 'seed', 100);
  expect((await moves.commit([paced.move(0)])).committed).toBe(1);
});

it('tells a herd how long to wait, and refuses it until then', async () => {
  const { matchId, move } = await open(gridMap(2, 2), { monsters: '1', stay: '3600000' });
  const answer = async (action) => (await moves.commit([move(0, action)])).answers[0];
  expect((await moves.look({ matchId, seat: 0 })).waitMs).toBeGreaterThan(3_000_000);
  expect(await answer()).toEqual({ refused: 'NOT_DUE' });
  await pass(matchId, 3_600_000);
  expect(await answer({ monster: 1, city: 0 })).toEqual({ refused: 'NOT_STEERED' });
  expect(await answer()).toMatchObject({ turn: 1, waitMs: 3_600_000 });
});
