import { findGame } from '@cairn/games';
import { startTestRedis, until } from '@cairn/launcher/testing';
import * as store from '.';
import { pebblesHeader, wholeLog } from './store.fixture';

const game = findGame('pebbles', 1);
const WON = { status: 'won', winners: [1], retainMs: 60_000 };
let server, redis, leases, matchId, referee;

beforeAll(async () => {
  server = await startTestRedis();
  redis = store.connect(server.url, () => undefined);
  leases = new store.Leases(redis);
});
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(async () => {
  await store.everywhere(redis, (server) => server.flushall());
  const header = pebblesHeader({ seed: 'a secret seed' });
  matchId = header.matchId;
  referee = { matchId, seat: 'referee' };
  await store.createMatch(redis, game, header);
});

it('lists a new match, keeps it while it runs, and tells players nothing of its seed', async () => {
  expect(await store.listMatches(redis)).toEqual([
    {
      matchId,
      game: 'pebbles',
      gameVersion: 1,
      status: 'running',
      turns: 0,
      kind: 'plain',
      seats: 2,
      createdAtMs: expect.any(Number),
    },
  ]);
  for (const key of (await store.everywhere(redis, (server) => server.keys('*'))).flat())
    expect(await redis.pttl(key)).toBe(-1);
  expect(JSON.stringify(await store.readMatchInfo(redis, matchId))).not.toContain('secret');
});

it('records one result, and publishes it once', async () => {
  const heard = [];
  const stopListening = await store.listen(redis, {
    stop: (id, result) => heard.push([id, JSON.parse(result)]),
  });
  const lease = await leases.claim(referee);
  const answers = await Promise.all(
    [1, 2].map(() => store.finishMatch(redis, matchId, { ...WON, lease })),
  );
  // A cluster keeps the order of each node's messages only, so every node sends a last one.
  const sent = await store.everywhere(redis, (node) => node.publish('cairn:{last}:stop', 'null'));
  const isLast = ([id]) => id === 'last';
  await until('all is heard', () => heard.filter(isLast).length === sent.length).finally(
    stopListening,
  );

  const end = { kind: 'end', status: 'won', winners: [1], turns: 0 };
  expect(answers).toEqual(['FINISHED', 'MATCH_ENDED']);
  expect(heard.filter((each) => !isLast(each))).toEqual([[matchId, end]]);
  expect(await wholeLog(redis, matchId)).toEqual([end]);
  expect(await store.liveMatchIds(redis)).toEqual([]);
});

it('refuses the result of a referee that has lost its lease', async () => {
  const lease = await leases.claim(referee);
  await leases.release(referee, lease);
  await leases.claim(referee);
  expect(await store.finishMatch(redis, matchId, { ...WON, lease })).toBe('LEASE_LOST');
  expect(await store.liveMatchIds(redis)).toEqual([matchId]);
});

it('does not let a stop overtake a win that waits for the referee', async () => {
  await redis.hset(store.keys.match(matchId), 'status', 'frozen');
  expect(await store.finishMatch(redis, matchId, { ...WON, status: 'stopped' })).toBe(
    'MATCH_ENDED',
  );
  expect(await store.liveMatchIds(redis)).toEqual([matchId]);
});

it('leaves no key behind once a match has been kept for its time', async () => {
  await redis.zadd(store.keys.allMatches, 1, matchId);
  await store.finishMatch(redis, matchId, { ...WON, retainMs: 50 });
  await until('it has expired', async () => !(await store.readSummary(redis, matchId)));
  await store.sweepIndex(redis, 50);
  await until(
    'no key is left',
    async () => (await store.everywhere(redis, (server) => server.keys('*'))).flat().length === 0,
  );
  expect(await store.listMatches(redis)).toEqual([]);
});

it('keeps a match in the index while it may still be loading', async () => {
  await redis.del(store.keys.match(matchId));
  await store.unindex(redis, matchId);
  expect([await store.liveMatchIds(redis), await store.listMatches(redis)]).toEqual([
    [matchId],
    [],
  ]);
});

it('gives a lease to one holder at a time, and lets any process renew it', async () => {
  const lease = await leases.claim(referee);
  expect(await leases.claim(referee)).toBeUndefined();
  expect(await new store.Leases(redis).renew(referee, lease)).toBe(true);
  expect(await leases.renew(referee, 'other')).toBe(false);
  await leases.release(referee, 'other');
  expect(await redis.pttl(store.keys.refereeLease(matchId))).toBeGreaterThan(0);
  await until('it lapses', () => leases.claim(referee));
  expect(await leases.renew(referee, lease)).toBe(false);
});

it('does not take a failure of Redis for a seat that is taken', async () => {
  await store.everywhere(redis, (server) => server.config('SET', 'maxmemory', '1'));
  await expect(
    leases
      .claim(referee)
      .finally(() => store.everywhere(redis, (server) => server.config('SET', 'maxmemory', '0'))),
  ).rejects.toThrow('OOM');
});

it('forgets a service that has withdrawn or fallen silent', async () => {
  const [one, other] = ['a', 'b'].map((id) => ({ role: 'bag', id, version: '1', turns: 0 }));
  await Promise.all([store.announce(redis, other), store.announce(redis, one)]);
  expect(await store.listServices(redis)).toEqual([one, other]);
  await store.withdraw(redis, 'a');
  expect(await store.listServices(redis)).toEqual([other]);
  await until('it is forgotten', async () => (await store.listServices(redis)).length === 0);
});
