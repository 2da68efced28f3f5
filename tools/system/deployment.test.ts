import { cairn, PLAY_PEBBLES, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { everywhere, keys, listServices } from '@cairn/store';
import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment, metric, probe } from './deployment';

const ENDLESS = [
  ...PLAY_PEBBLES,
  '--players',
  '3',
  '--strategy',
  'random',
  '--max-turns',
  '0',
  '--pace',
  '5',
];
let server, deployment;

beforeAll(async () => (server = await startTestRedis()));
afterAll(() => server.stop());
beforeEach(async () => {
  deployment = new Deployment(server.url);
  await everywhere(deployment.redis, (server) => server.flushall());
});
afterEach(() => deployment.stop());

const json = async (...args) => JSON.parse((await deployment.cairn(...args, '--json')).stdout);
const contents = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), 'utf8')]),
  );

it('has the referee announce a win, on which every player stops with ten pebbles', async () => {
  await deployment.start();
  const match = await deployment.play(...PLAY_PEBBLES, '--players', '4', '--pace', '2');
  const { players, winners, bags, ...result } = await match.result();
  expect(result).toMatchObject({ status: 'won', mode: 'services', exit: 0, verify: 0 });
  expect(players.map(({ hand }) => hand.length)).toEqual([10, 10, 10, 10]);
  expect(
    players
      .filter(({ hand }) => hand.reduce((sum, weight) => sum + weight) === 100)
      .map(({ name }) => name),
  ).toEqual(winners);
  expect(Object.values(bags).flat()).toHaveLength(260);

  await Promise.any(
    deployment.all('player').map(({ child }) => child.line(/heard the stop event/)),
  );
  await until('no job is left', async () => {
    const [{ waiting, active }] = (await json('status')).queues;
    return waiting + active === 0;
  });
  expect(
    (
      await everywhere(deployment.redis, (server) => server.keys(`*${match.matchId}*lease*`))
    ).flat(),
  ).toEqual([]);
});

it('lets an operator list, stop and export a match', async () => {
  await deployment.start();
  const { matchId, result } = await deployment.play(...ENDLESS);
  await deployment.moreTurns(matchId, 30);
  expect(await json('matches')).toEqual({
    matches: [{ matchId, game: 'pebbles', status: 'running', turns: expect.any(Number) }],
  });
  const { services, queues } = await json('status');
  expect(services.map(({ role }) => role)).toEqual(['bag', 'player', 'player', 'referee']);
  expect(Object.keys(services[0])).toEqual(['role', 'id', 'version', 'turns']);
  expect(Object.keys(queues[0])).toEqual(['name', 'waiting', 'active']);
  expect(await deployment.cairn('export', matchId)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('still running'),
  });

  expect(await deployment.cairn('stop', matchId)).toMatchObject({
    status: 0,
    stdout: `${matchId} is stopped\n`,
  });
  expect((await deployment.cairn('stop', matchId)).stdout).toContain('had already ended: stopped');
  const played = await result();
  expect(played).toMatchObject({ status: 'stopped', exit: 0, verify: 0 });
  expect((await deployment.cairn('matches')).stdout).toMatch(
    new RegExp(`${matchId} +pebbles +stopped`),
  );

  const { out } = await json('export', matchId, '--out', scratchFolder());
  expect(contents(out)).toEqual(contents(played.out));
  expect(await deployment.cairn('export', 'no}such')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no match 'no}such'"),
  });
});

it('shares few workers fairly among many seats', async () => {
  await deployment.start(['bag', 'referee', 'player'], { CAIRN_PLAYER_SEATS: '2' });
  const { matchId, result } = await deployment.play(...ENDLESS, '--players', '6');
  await deployment.moreTurns(matchId, 1000);
  await deployment.cairn('stop', matchId);
  expect((await result()).players.filter(({ turns }) => turns === 0)).toEqual([]);
});

it('plays a match of 1,000 players', async () => {
  await deployment.start();
  const bag = join(
    scratchFolder({ bag: Array.from({ length: 11_000 }, (_, at) => 1 + (at % 100)).join() }),
    'bag',
  );
  const match = await deployment.play(
    'play',
    'pebbles',
    '--bags',
    bag,
    bag,
    bag,
    '--players',
    '1000',
    '--strategy',
    'random',
    '--max-turns',
    '5000',
  );
  const { players, ...result } = await match.result();
  expect(result).toMatchObject({ status: 'limit', turns: 5000, verify: 0 });
  expect(players.filter(({ hand }) => hand.length === 10)).toHaveLength(1000);
});

describe('Monsters', () => {
  const map = join(__dirname, '../../examples/monsters/map.txt');

  it('has a herd wait out its stays in real time, without spinning', async () => {
    await deployment.start(['bag', 'referee', 'player']);
    await everywhere(deployment.redis, (server) => server.config('RESETSTAT'));
    const { out } = await (
      await deployment.play(
        'play',
        'monsters',
        map,
        '--monsters',
        '1',
        '--stay',
        '700',
        '--max-moves',
        '3',
      )
    ).result();
    const times = readFileSync(join(out, 'match.jsonl'), 'utf8')
      .match(/(?<="atMs":)\d+/g)
      .map(Number);
    expect(times.map((atMs, at) => atMs - (times[at - 1] ?? 0) >= 700)).toEqual([
      true,
      true,
      true,
      true,
    ]);
    // Only status reads and moves fetch single fields, and each fetches just a few.
    const stats = await everywhere(deployment.redis, (server) => server.info('commandstats'));
    const calls = stats.join().match(/(?<=cmdstat_hget:calls=)\d+/g);
    expect(calls.reduce((sum, each) => sum + Number(each), 0)).toBeLessThan(400);
  });

  it('prints each fight while the match runs, and ends the job of a herd that has no moves left', async () => {
    await deployment.start(['bag', 'referee', 'player']);
    // Of three monsters on a grid, two meet, and the third roams on.
    const command = cairn([
      'play',
      'monsters',
      map,
      '--monsters',
      '3',
      '--max-moves',
      '1000000000',
      '--redis',
      server.url,
      '--out',
      scratchFolder(),
    ]);
    expect(String(await once(command.child.stdout, 'data'))).toMatch(
      /^\w+ has been destroyed by monster [12] and monster [23]!\n$/,
    );
    await until('one job is left', async () => {
      const [{ waiting, active }] = (await json('status')).queues;
      return waiting + active <= 1;
    });
    command.child.kill('SIGINT');
    expect((await command).stdout).toMatch(
      /!\n1 of 48 cities destroyed in [\d,]+ moves?; 1 monster survived/,
    );
  });
});

it('skips a match whose game version it does not know', async () => {
  await deployment.start(['bag', 'player']);
  await deployment.redis.hset(keys.match('newer'), {
    game: 'pebbles@99',
    status: 'running',
    turns: 0,
  });
  await deployment.redis.zadd(keys.liveMatches, 1, 'newer');
  await deployment.start(['referee']);
  expect(
    await (await deployment.play(...PLAY_PEBBLES, '--players', '1', '--pace', '5')).result(),
  ).toMatchObject({ status: 'won' });
  expect(await deployment.redis.zrange(keys.liveMatches, 0, -1)).toEqual(['newer']);
  expect(deployment.all('referee')[0].child.lines.filter((line) => line.includes('newer'))).toEqual(
    [expect.stringContaining('need version 99 of pebbles')],
  );
});

it('has every service log JSON, answer probes and count its turns', async () => {
  const services = await deployment.start(['player', 'referee', 'bag']);
  const { turns } = await (
    await deployment.play(...PLAY_PEBBLES, '--players', '1', '--pace', '2')
  ).result();
  for (const service of services) {
    expect(
      await Promise.all(
        ['/healthz', '/readyz', '/'].map(async (path) => (await probe(service, path)).status),
      ),
    ).toEqual([200, 200, 404]);
    expect(await metric(service, 'cairn_turns_total')).toBe(turns + 1);
    expect((await probe(service, '/metrics')).body).toMatch(
      /_refused_writes_total\{.*_queue_depth\{.*_oldest_job_seconds\{/s,
    );
    expect(await service.child.stop('SIGTERM')).toBe(0);
    expect(service.child.lines.map((line) => JSON.parse(line).msg).at(-1)).toBe('stopped');
  }
  expect(await listServices(deployment.redis)).toEqual([]);
});

it('says so when Redis is full', async () => {
  await everywhere(deployment.redis, (server) => server.config('SET', 'maxmemory', '1'));
  const exits = await Promise.all([deployment.cairn(...ENDLESS), deployment.cairn('status')]);
  await everywhere(deployment.redis, (server) => server.config('SET', 'maxmemory', '0'));
  for (const { stderr } of exits) expect(stderr).toContain('Redis is out of memory');
});

it('names the match, which keeps running, when its files cannot be written', async () => {
  await deployment.start();
  const out = scratchFolder();
  const exit = deployment.cairn(...ENDLESS, '--out', out);
  await until('files are written', () => readdirSync(out).length > 1);
  renameSync(out, `${out}-moved`);
  expect(await exit).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cannot write to.*cairn stop pebbles-/s),
  });
});

it('says which services are missing, and starts none', async () => {
  await deployment.start(['player']);
  expect(await deployment.cairn(...ENDLESS)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no bag or referee service answers'),
  });
});
