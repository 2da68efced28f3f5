import { findGame } from '@cairn/games';
import { startTestRedis } from '@cairn/launcher/testing';
import { connect, everywhere } from './connection';
import { createMatch } from './create';
import { keys } from './keys';
import { readLeaderboard, retire } from './leaderboard';
import { finishMatch, unindex } from './matches';
import { pebblesHeader } from './store.fixture';
import { changeTable, createTable, listTableNames, readTable, readTablePlan } from './tables';
import { issueTicket, sweepTickets, useTicket } from './tickets';

let server, redis;

beforeAll(async () => {
  server = await startTestRedis();
  redis = connect(server.url, () => undefined);
});
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(() => everywhere(redis, (each) => each.flushall()));

it('counts a win once when the referee dies between the result and the count', async () => {
  const header = { ...pebblesHeader(), seats: [{ name: 'Ada', strategy: 'person' }] };
  await createMatch(redis, findGame('pebbles', 1), header, { kind: 'table' });
  await finishMatch(redis, header.matchId, { status: 'won', winners: [0], retainMs: 60_000 });
  // Restore the state between those two steps.
  await redis.del(keys.leaderboard);
  await redis.zadd(keys.liveMatches, 1, header.matchId);

  await Promise.all([1, 2, 3].map(() => unindex(redis, header.matchId)));
  expect(await readLeaderboard(redis, 10)).toEqual([{ name: 'Ada', wins: 1 }]);
});

it("frees the nickname of a ticket that has lapsed, but not a winner's", async () => {
  for (const name of ['idle', 'winner', 'busy']) await issueTicket(redis, `${name}-hash`, name);
  await redis.zadd(keys.liveMatches, 1, 'won');
  await retire(redis, 'won', ['winner']);
  await redis.zadd(keys.seen, 1, 'idle', 1, 'winner');

  await sweepTickets(redis);
  const names = await Promise.all(
    ['idle', 'winner', 'busy'].map((name) => useTicket(redis, `${name}-hash`)),
  );
  expect(names).toEqual([undefined, 'winner', 'busy']);
  expect(await issueTicket(redis, 'new-hash', 'Idle')).toBe('ISSUED');
});

it('makes each change to a table once, however often it is sent, and starts it when all are ready', async () => {
  const info = {
    name: 'Den',
    matchId: 'm',
    game: 'colors',
    gameVersion: 1,
    seats: 2,
    leastSeats: 2,
    paceMs: 0,
    owners: [],
  };
  const twice = async (change) => [await change(), await change()];
  const sit = (name) => () =>
    changeTable(redis, info, {
      type: 'sit',
      name,
      strategy: 'person',
      ticketHash: name,
      ready: true,
    });
  expect(await twice(() => createTable(redis, info, { seed: 's', config: {} }, 1))).toEqual([
    'DONE',
    'DONE',
  ]);
  expect(
    await createTable(redis, { ...info, matchId: 'other' }, { seed: 's', config: {} }, 1),
  ).toBe('TABLE_EXISTS');
  expect([await twice(sit('ann')), (await readTable(redis, 'DEN')).started]).toEqual([
    ['DONE', 'DONE'],
    false,
  ]);
  expect([await twice(sit('bo')), await sit('cy')()]).toEqual([['DONE', 'DONE'], 'TABLE_RUNNING']);
  expect(await readTable(redis, 'den')).toMatchObject({
    started: true,
    players: [{ name: 'ann' }, { name: 'bo' }],
  });
  expect([await listTableNames(redis), (await readTablePlan(redis, 'm')).seed]).toEqual([
    ['den'],
    's',
  ]);
});
