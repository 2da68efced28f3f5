import { startRedis } from '@cairn/launcher';
import { RedisCluster } from '@cairn/launcher/cluster';
import { localRedisServer, scratchFolder, until } from '@cairn/launcher/testing';
import { checkRedis, connect, JobQueue, listen, QUEUE_PREFIX, workOn } from '@cairn/store';
import { once } from 'node:events';
import { connect as dial, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';

const cleanUp = [];
afterAll(async () => {
  for (const stop of cleanUp.reverse()) await stop();
});

function client(url, onError = () => undefined) {
  const redis = connect(url, onError);
  cleanUp.push(() => redis.disconnect());
  return redis;
}

async function server(config = []) {
  const { url, child } = await startRedis(localRedisServer(), { config });
  cleanUp.push(() => child.stop('SIGKILL'));
  return { url, port: Number(new URL(url).port), redis: client(url) };
}

async function portOf(listener) {
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  cleanUp.push(() => listener.close());
  return listener.address().port;
}

/** Starts a proxy and returns its URL. Each new connection goes to the Redis that `target` returns at that time. */
async function proxyTo(target, upload = (outer, inner) => outer.pipe(inner)) {
  const proxy = createServer((outer) => {
    const inner = dial(target().port, '127.0.0.1');
    for (const socket of [outer, inner])
      socket.on('error', () => undefined).on('close', () => [outer.destroy(), inner.destroy()]);
    inner.pipe(outer);
    upload(outer, inner);
  });
  return target().url.replace(/\d+$/, await portOf(proxy));
}

it.concurrent('sends a command whose upload takes longer than the socket timeout', async () => {
  const BYTES_PER_MS = 500;
  const redis = await server();
  const url = await proxyTo(
    () => redis,
    (outer, inner) =>
      outer.on('data', (bytes) => {
        inner.write(bytes);
        outer.pause();
        void setTimeout(bytes.length / BYTES_PER_MS).then(() => outer.resume());
      }),
  );
  const large = Buffer.alloc(6000 * BYTES_PER_MS);
  await new Promise((resolve, reject) => client(url, reject).set('large', large).then(resolve));
  expect(await redis.redis.strlen('large')).toBe(large.length);
});

it.concurrent('takes jobs again after the master of the queues was down for a while', async () => {
  const folders = [0, 1, 2].map(() => scratchFolder());
  const cluster = await RedisCluster.start(localRedisServer(), (at) => [
    `dir "${folders[at]}"`,
    'cluster-node-timeout 500',
  ]);
  cleanUp.push(() => cluster.stop());
  const redis = client(cluster.url);
  const queue = new JobQueue('stints', redis, () => undefined);
  const played = [];
  const work = async ({ seat }) => void played.push(seat);
  const worker = workOn('stints', redis, 2, work, () => undefined);
  cleanUp.push(() => Promise.race([worker.close(), setTimeout(1000, undefined, { ref: false })]));
  await queue.add([{ matchId: 'm', seat: 0 }]);
  await until('the first job is done', () => played.includes(0));

  const [address] = redis.slots[await redis.cluster('KEYSLOT', QUEUE_PREFIX)];
  const at = cluster.nodes.findIndex(({ url }) => url.endsWith(address));
  await cluster.nodes[at].child.stop('SIGKILL');
  await until('the worker says that it takes no jobs', () => !worker.isTakingJobs());
  await cluster.restart(at);
  await queue.add([{ matchId: 'm', seat: 1 }]);
  await until('the second job is done', () => played.includes(1));
  expect(worker.isTakingJobs()).toBe(true);
});

it.concurrent('follows a failover behind one address, with commands and with scripts', async () => {
  const first = await server(['repl-diskless-sync-delay 0', `dir "${scratchFolder()}"`]);
  const { password } = new URL(first.url);
  const second = await server([`dir "${scratchFolder()}"`, `masterauth ${password}`]);
  await first.redis.config('SET', 'masterauth', password);
  await second.redis.config('SET', 'requirepass', password);
  await second.redis.replicaof('127.0.0.1', first.port);
  await until('it is in step', async () => /state=online/.test(await first.redis.info()));

  let master = first;
  const url = await proxyTo(() => master);
  const [plain, scripted] = [client(url), client(url)];
  await Promise.all([plain.ping(), scripted.ping()]);
  await first.redis.call('FAILOVER');
  await until('it is a replica', async () =>
    /role:slave[^]*no-failover/.test(await first.redis.info('replication')),
  );
  await expect(checkRedis(client(url))).rejects.toThrow('is a read-only replica');

  const writes = [plain.incr('count'), scripted.eval(`redis.call('INCR', KEYS[1])`, 1, 'count')];
  master = second;
  await Promise.all(writes);
  expect(await second.redis.get('count')).toBe('2');
});

it.concurrent.each(['rediss', 'rediss+cluster'])(
  'sends the host as SNI with %s',
  async (scheme) => {
    let hear;
    const nextName = () => new Promise((resolve) => (hear = resolve));
    const listener = createTlsServer({
      SNICallback(name, done) {
        hear(name);
        done(new Error('this test needs only the name'));
      },
    });
    // Without a name, the handshake fails because there is no certificate to offer.
    listener.on('tlsClientError', () => hear(undefined));
    const redis = connect(`${scheme}://localhost:${await portOf(listener)}`, () => undefined);
    expect(await nextName().finally(() => redis.disconnect())).toBe('localhost');

    // Workers and subscribers connect through copies of the client.
    const copy = redis.duplicate().on('error', () => undefined);
    expect(await nextName().finally(() => copy.disconnect())).toBe('localhost');
  },
);

it.concurrent.each(['redis', 'redis+cluster'])(
  "gives the server's reason for hanging up at once with %s",
  async (scheme) => {
    const { url, redis } = await server(['maxclients 1']);
    await redis.ping();
    const errors = [];
    const refused = connect(url.replace('redis', scheme), ({ message }) => errors.push(message));
    await until('the reason is given', () =>
      errors.includes('ERR max number of clients reached'),
    ).finally(() => refused.disconnect());
  },
);

it.concurrent('says that it may not subscribe, and hears events once it may', async () => {
  const { url, redis } = await server(['user cairn on >secret ~* &* +@all -psubscribe']);
  const [errors, heard] = [[], []];
  const limited = client(`redis://cairn:secret@${new URL(url).host}`, (error) =>
    errors.push(error),
  );
  cleanUp.push(await listen(limited, { created: (matchId) => heard.push(matchId) }));
  expect(errors.join()).toMatch(/cannot subscribe to events.*NOPERM/);

  await redis.acl('SETUSER', 'cairn', '+psubscribe');
  await until('it hears', async () => {
    await redis.publish('cairn:{m}:created', '');
    return heard.includes('m');
  });
});
