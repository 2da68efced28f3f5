import { startTestRedis, until } from '@cairn/launcher/testing';
import { everywhere, connect, JobQueue, QUEUE_PREFIX, workOn } from '.';

const key = (name) => `${QUEUE_PREFIX}:stints:${name}`;
const stints = [0, 1].map((seat) => ({ matchId: 'm', seat }));
let server, redis, queue;

beforeAll(async () => {
  server = await startTestRedis();
  redis = connect(server.url, () => undefined);
  queue = new JobQueue('stints', redis, () => undefined);
});
afterAll(async () => {
  await queue.close();
  redis.disconnect();
  await server.stop();
});
beforeEach(async () => {
  await everywhere(redis, (server) => server.flushall());
  await queue.add(stints);
});

it('holds one job for a seat, however often it is added', async () => {
  await queue.add(stints);
  expect(await queue.addMissing(stints)).toEqual([]);
  expect(await queue.depth()).toEqual({ name: 'stints', waiting: 2, active: 0 });
});

it('adds a job again whose id is held by one that is in no list, or has failed', async () => {
  await redis.del(key('wait'));
  await redis.zadd(key('failed'), 1, 'm_1');
  expect(await queue.addMissing(stints)).toEqual(stints);
  expect(await queue.depth()).toMatchObject({ waiting: 2 });
});

it('queues stint after stint until a seat needs no more', async () => {
  const played = [0, 0];
  const worker = workOn(
    'stints',
    redis,
    2,
    async ({ seat }) => (++played[seat] < 3 + seat ? 0 : undefined),
    console.error,
  );
  await until(
    'no job is left',
    async () => (await everywhere(redis, (server) => server.keys(key('m_*')))).flat().length === 0,
  ).finally(() => worker.close());
  expect(played).toEqual([3, 4]);
});

it('starts the jobs that it has taken before it takes hundreds more', async () => {
  await queue.add(Array.from({ length: 298 }, (_, seat) => ({ matchId: 'crowd', seat })));
  const takenAtStart = [];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const work = async () => {
    takenAtStart.push(redis.llen(key('active')));
    await released;
    return undefined;
  };
  const worker = workOn('stints', redis, 2000, work, console.error);
  await until('all have started', async () => takenAtStart.length >= 300).finally(() => {
    release();
    return worker.close();
  });
  const ahead = (await Promise.all(takenAtStart)).map((taken, started) => taken - started);
  expect(Math.max(...ahead)).toBeLessThan(40);
});
