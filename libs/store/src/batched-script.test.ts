import { startTestRedis } from '@cairn/launcher/testing';
import { BatchedScript } from './batched-script';
import { connect } from './connection';

let server, redis;
beforeAll(async () => {
  server = await startTestRedis();
  redis = connect(server.url, () => undefined);
});
afterAll(() => {
  redis.disconnect();
  return server.stop();
});

const script = new BatchedScript('', `return redis.call('HGET', KEYS[1], ARGV[1] .. ARGV[2])`);

it('gives each call of a batch its own result, nil included, and an error only to the call at fault', async () => {
  const numbers = [...Array(70).keys()];
  for (const number of numbers)
    if (number % 3) await redis.hset(`row${number}`, `f${number}`, number);
  const run = () =>
    Promise.allSettled(numbers.map((number) => script.run(redis, [`row${number}`], ['f', number])));
  const expected = numbers.map((number) => ({
    status: 'fulfilled',
    value: number % 3 ? `${number}` : null,
  }));
  expect(await run()).toEqual(expected);

  await redis.set('row33', 'not a hash');
  const reason = expect.objectContaining({ message: expect.stringContaining('WRONGTYPE') });
  expect(await run()).toEqual(expected.with(33, { status: 'rejected', reason }));
});
