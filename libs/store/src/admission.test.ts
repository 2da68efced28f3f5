import { findGame } from '@cairn/games';
import { startTestRedis } from '@cairn/launcher/testing';
import { randomUUID } from 'node:crypto';
import * as store from '.';
import { pebblesHeader } from './store.fixture';

const MIB = 2 ** 20;
const BUDGET = { matches: 4, seats: 100, bytes: 10 * MIB };
let server, redis;

const bots = (seats, bytes = 0) => ({ kind: 'plain', strategies: Array(seats).fill('x'), bytes });
const CLASS = { kind: 'class', strategies: [] };
const TABLE = { kind: 'table', strategies: ['person', 'x'] };
const admit = async (size, matchId = randomUUID()) =>
  (await store.admitMatch(redis, { matchId, ...size }, BUDGET))?.reason ?? 'admitted';
const setMaxmemory = (bytes) =>
  store.everywhere(redis, (node) => node.config('SET', 'maxmemory', bytes));

beforeAll(async () => {
  server = await startTestRedis();
  redis = store.connect(server.url, () => undefined);
});
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(async () => {
  await setMaxmemory(0);
  await store.everywhere(redis, (node) => node.flushall());
});

it.each([
  ['seats', bots(60), '100 seats'],
  ['bytes', bots(1, 6 * MIB), '10 MiB'],
])(
  'refuses bots past the budget of %s until a match ends, and still admits people',
  async (_, size, limit) => {
    expect([await admit(size, 'first'), await admit(size, 'first')]).toEqual([
      'admitted',
      'admitted',
    ]);
    expect(await admit(size)).toContain(`the limit is ${limit}`);
    expect([await admit(CLASS), await admit(TABLE)]).toEqual(['admitted', 'admitted']);
    await store.retire(redis, 'first', []);
    expect(await admit(size)).toBe('admitted');
  },
);

it('admits a match that is larger than the whole budget if it is alone', async () =>
  expect(await admit(bots(1000, 99 * MIB))).toBe('admitted'));

it('counts a table that is mostly bots against their budget', async () => {
  await admit(bots(60));
  expect(await admit({ kind: 'table', strategies: ['person', ...bots(60).strategies] })).toContain(
    '100 seats',
  );
});

it('keeps room for classes when bots have reached the number of live matches', async () => {
  for (let count = 0; count < 4; count++) await admit(bots(1));
  expect(await admit(bots(1))).toContain('4 live matches');
  for (let count = 0; count < 4; count++) expect(await admit(CLASS)).toBe('admitted');
  expect([await admit(CLASS), await admit(TABLE)]).toEqual([
    expect.stringContaining('4 live classes'),
    'admitted',
  ]);
});

it("keeps the top of Redis's memory for classes and tables", async () => {
  await redis.setrange('ballast', 40 * MIB, '.');
  await setMaxmemory(1000 * MIB);
  const usedBytes = (await store.memoryShare(redis)) * 1000 * MIB;
  await setMaxmemory(Math.round(usedBytes / 0.7));
  expect(await admit(bots(1, usedBytes / 2))).toMatch(/would bring Redis from \d+% to 10\d%/);
  await setMaxmemory(Math.round(usedBytes / 0.85));
  expect([await admit(bots(1)), await admit(CLASS), await admit(TABLE)]).toEqual([
    expect.stringContaining('takes no new match from 80%'),
    'admitted',
    'admitted',
  ]);
});

it('stops a match when Redis is out of memory, and frees all of a large state but its access', async () => {
  const bag = Array.from({ length: 100_000 }, (_, at) => 101 + at);
  const header = pebblesHeader({ bags: [bag, bag, bag] });
  const { matchId } = header;
  await store.createMatch(redis, findGame('pebbles', 1), header, { access: { owners: ['key'] } });
  await setMaxmemory(1);
  expect(await store.stopMatch(redis, matchId, 60_000)).toBe(true);
  expect([await redis.hkeys(store.keys.state(matchId)), await store.liveMatchIds(redis)]).toEqual([
    ['owner:key'],
    [],
  ]);
  expect(await store.readHeader(redis, matchId)).toEqual(header);
});
