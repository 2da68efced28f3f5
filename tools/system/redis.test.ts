import { startRedis } from '@cairn/launcher';
import {
  cairn,
  localRedisServer,
  PLAY_PEBBLES,
  scratchFolder,
  until,
} from '@cairn/launcher/testing';
import { connect, keys } from '@cairn/store';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect as dial, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { Deployment } from './deployment';

const SHORT = [...PLAY_PEBBLES, '--players', '2', '--strategy', 'random', '--max-turns', '50'];
const OTHER_SERVERS = process.env['CAIRN_TEST_SERVERS']?.split(delimiter) ?? [];
let cleanUp = [];

afterEach(async () => {
  for (const stop of cleanUp.reverse()) await stop();
  cleanUp = [];
});

async function server(config = [], program = localRedisServer()) {
  const { url, child } = await startRedis(program, { config });
  const redis = connect(url, () => undefined);
  cleanUp.push(
    () => child.stop('SIGKILL'),
    () => redis.disconnect(),
  );
  return { url, redis, host: new URL(url).host };
}

/** Plays a free-running and a phased match on services at a URL, and returns how each ended. */
async function playOn(url, env) {
  const deployment = new Deployment(url);
  cleanUp.push(() => deployment.stop());
  await deployment.start(['bag', 'referee', 'player'], env);
  const play = async (args) => {
    const exit = await cairn([...args, '--redis', url, '--json', '--out', scratchFolder()], {
      env,
    });
    return exit.status === 0 ? JSON.parse(exit.stdout).status : exit.stderr;
  };
  return Promise.all(
    [SHORT, ['play', 'sheriff', '--players', '2', '--rounds', '1', '--seed', 'any']].map(play),
  );
}

async function refusalOf(url) {
  const { status, stdout } = await cairn(['service', 'referee'], { env: { REDIS_URL: url } });
  expect(status).toBe(2);
  return JSON.parse(stdout.trim().split('\n').at(-1)).msg;
}

async function listening(onConnection) {
  const listener = createServer(onConnection).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  return listener;
}

it('plays as a restricted user, with a password that needs escapes, in database 3', async () => {
  const { host, redis } = await server([
    'user cairn on >p@ss/w:rd ~cairn:* &* +@all -@dangerous +info',
  ]);
  expect(await playOn(`redis://cairn:p%40ss%2Fw%3Ard@${host}/3`)).toEqual(['limit', 'won']);
  expect((await redis.info('keyspace')).match(/^db\d+/gm)).toEqual(['db3']);
});

it('plays over TLS, and refuses a certificate that it does not trust', async () => {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(scratchFolder(), name));
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=cairn -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' });
  const free = await listening();
  const { port } = free.address();
  await once(free.close(), 'close');
  const { url } = await server([
    `tls-port ${port}`,
    `tls-cert-file "${cert}"`,
    `tls-key-file "${key}"`,
    'tls-auth-clients no',
  ]);
  const secure = url.replace('redis', 'rediss').replace(/\d+$/, port);

  expect(await refusalOf(secure)).toMatch(/cannot use this Redis: self.signed certificate/);
  expect(await playOn(secure, { NODE_EXTRA_CA_CERTS: cert })).toEqual(['limit', 'won']);
});

it('plays on a Redis that allows no events', async () => {
  const { host } = await server(['user cairn on >secret ~* &* +@all -@pubsub']);
  expect(await playOn(`redis://cairn:secret@${host}`)).toEqual(['limit', 'won']);
});

if (OTHER_SERVERS.length === 0)
  it.skip('plays on other servers: CAIRN_TEST_SERVERS names none', () => undefined);
for (const program of OTHER_SERVERS)
  it(`plays on ${program}`, async () => {
    expect(await playOn((await server([], program)).url)).toEqual(['limit', 'won']);
  });

describe('a service refuses', () => {
  it('a wrong password, and a database that is not there', async () => {
    const { url, host } = await server();
    expect(await refusalOf(`redis://:wrong@${host}`)).toContain('WRONGPASS');
    expect(await refusalOf(`${url}/99`)).toContain('cannot use database 99');
  });

  it('a Redis that evicts', async () => {
    const { url } = await server(['maxmemory-policy allkeys-lru']);
    expect(await refusalOf(url)).toContain('set it to noeviction');
  });

  it('a layout that is newer than its own', async () => {
    const { url, redis } = await server();
    await redis.set(keys.layout, 3);
    expect(await refusalOf(url)).toContain('layout 3, and this Cairn reads up to 2; upgrade it');
  });

  it('a Redis that gives its version as 6.0', async () => {
    const { url } = await server();
    const proxy = await listening((outer) => {
      const inner = dial(Number(new URL(url).port), '127.0.0.1');
      outer.on('error', () => undefined).pipe(inner);
      inner.on('data', (bytes) =>
        outer.write(String(bytes).replace(/(?<=redis_version:)\d\.\d/, '6.0')),
      );
    });
    cleanUp.push(() => proxy.close());
    expect(await refusalOf(url.replace(/\d+$/, proxy.address().port))).toMatch(
      /version 6\.0.*needs 6\.2 or later/,
    );
  });
});

it('takes no new match from 80% of maxmemory, and keeps playing the live one', async () => {
  const { url, redis } = await server();
  const deployment = new Deployment(url);
  cleanUp.push(() => deployment.stop());
  await deployment.start(['bag', 'referee', 'player']);
  const live = await deployment.play(...SHORT, '--max-turns', '0', '--pace', '20');
  await redis.setrange('ballast', 42_000_000, '.');
  const used = Number(/used_memory:(\d+)/.exec(await redis.info('memory'))[1]);
  await redis.config('SET', 'maxmemory', Math.round(used / 0.85));

  expect(await deployment.cairn(...SHORT, '--out', scratchFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Redis is at 8\d% of its maxmemory/),
  });
  expect(await redis.zrange(keys.allMatches, 0, -1)).toEqual([live.matchId]);
  await deployment.moreTurns(live.matchId, 10);
});

it.each([1, 2])(
  'opens what layout %i stored, exports it and plays its live matches',
  async (layout) => {
    // The file was written by a released version, and must never be rewritten.
    const { url, redis } = await server([
      `dir "${join(__dirname, 'stored')}"`,
      `dbfilename layout-${layout}.rdb`,
    ]);
    const deployment = new Deployment(url);
    cleanUp.push(() => deployment.stop());
    const listed = async () =>
      JSON.parse((await deployment.cairn('matches', '--json')).stdout).matches;
    const statuses = (matches) => matches.map(({ game, status }) => `${game} ${status}`);
    expect(statuses(await listed())).toEqual([
      'colors won',
      'pebbles running',
      'sheriff running',
      'monsters running',
    ]);

    await deployment.start(['bag', 'referee', 'player']);
    expect(await redis.get(keys.layout)).toBe('2');
    await until('none is live', async () => (await redis.zcard(keys.liveMatches)) === 0);
    const matches = await listed();
    expect(statuses(matches)).toEqual([
      'colors won',
      'pebbles limit',
      'sheriff won',
      'monsters ended',
    ]);
    const out = scratchFolder();
    await Promise.all(
      matches.map(({ matchId }) =>
        deployment.cairn('export', matchId, '--out', join(out, matchId)),
      ),
    );
    expect((await cairn(['verify', out])).stdout.match(/legal match/g)).toHaveLength(4);
  },
);
