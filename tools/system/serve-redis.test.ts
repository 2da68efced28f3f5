// How `cairn serve` chooses, limits and restarts its Redis.
import { startRedis } from '@cairn/launcher';
import {
  cairn,
  localRedisServer,
  PLAY_PEBBLES,
  scratchFolder,
  until,
} from '@cairn/launcher/testing';
import { connect } from '@cairn/store';
import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { LineClient } from './clients';

const MB = 2 ** 20;
const SHORT = [...PLAY_PEBBLES, '--players', '2', '--strategy', 'random', '--max-turns', '5'];
const cleanUp = [];
afterEach(async () => {
  for (const stop of cleanUp.splice(0).reverse()) await stop();
});

/** Returns an environment in which the only Redis servers are these shell scripts, in this order. */
function withServers(...scripts) {
  const folders = scripts.map((script) => {
    const folder = scratchFolder({ 'redis-server': `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder, 'redis-server'), 0o755);
    return folder;
  });
  return { PATH: folders.join(delimiter), XDG_CACHE_HOME: scratchFolder() };
}
const saysVersion = (version) => `echo "Redis server v=${version} sha=0:0 bits=64"`;
const REAL = `PATH="${process.env['PATH']}" exec "${localRedisServer()}" "$@"`;

function serve(data, args, env) {
  const ports = ['--port', '0', '--tcp-port', '0'];
  const exit = cairn(['serve', '--data', data, ...ports, '--workers', '1', ...args], { env });
  cleanUp.push(() => exit.child.kill('SIGINT') && exit);
  let warnings = '';
  exit.child.stderr.on('data', (text) => (warnings += text));
  const terminal = new LineClient(exit.child.stdin, exit.child.stdout);
  const serving = async () => (await terminal.waitFor(/--server (\S+)/))[1];
  return { serving, warnings: () => warnings };
}

async function durableRedis(data, config = []) {
  const { url, child } = await startRedis(localRedisServer(), {
    config: [`dir "${data}"`, ...config],
  });
  const redis = connect(url, () => undefined);
  const stop = () => (redis.disconnect(), child.stop());
  cleanUp.push(stop);
  return { url, redis, stop };
}

describe('the choice of a server', () => {
  const play = (env) => cairn([...SHORT, '--json', '--out', scratchFolder()], { env });

  it('skips one that is too old, and plays in-process if there is no other', async () => {
    const [behind, alone] = await Promise.all([
      play(withServers(saysVersion('6.0.16'), REAL)),
      play(withServers(saysVersion('6.0.16'))),
    ]);
    expect(JSON.parse(behind.stdout)).toMatchObject({ mode: 'services' });
    expect(alone).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/Redis 6\.2 or later is needed, but .* is Redis 6\.0, so/),
    });
  });

  it('refuses a data folder that a newer one wrote, and leaves it as it is', async () => {
    const manifest = 'file appendonly.aof.1.base.rdb seq 1 type b\n';
    const data = scratchFolder({
      'appendonlydir/appendonly.aof.manifest': manifest,
      'appendonlydir/appendonly.aof.1.base.rdb': 'REDIS0010\u00fa\tredis-ver\u00067.0.12',
    });
    const env = withServers(saysVersion('6.2.6'));
    expect(await cairn(['serve', '--data', data], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/written by Redis 7\.0.*is Redis 6\.2/),
    });
    expect(readdirSync(data)).toEqual(['appendonlydir']);
  });
});

describe('the memory limit', () => {
  it.each([
    [['--max-memory', 'lots'], {}, '--max-memory must be a size'],
    [[], { CAIRN_MAX_MEMORY: '512' }, 'CAIRN_MAX_MEMORY must be a size'],
  ])('is refused if it is %j %j', async (args, env, message) => {
    expect(await cairn(['serve', ...args], { env, cwd: scratchFolder() })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it('lets larger data open, so that its live matches finish and can be exported', async () => {
    const data = scratchFolder();
    copyFileSync(join(__dirname, 'stored/layout-1.rdb'), join(data, 'stored.rdb'));
    const { redis, stop } = await durableRedis(data, ['dbfilename stored.rdb']);
    await redis.config('SET', 'appendonly', 'yes');
    await until('it is written', async () =>
      /aof_rewrite_in_progress:0\s+aof_rewrite_scheduled:0/.test(await redis.info('persistence')),
    );
    await redis.setrange('ballast', 60 * MB, '.');
    await stop();

    const token = 'the-token-of-the-operator';
    const { serving, warnings } = serve(data, ['--max-memory', '32mb'], {
      CAIRN_ADMIN_TOKEN: token,
    });
    const url = await serving();
    expect(warnings()).toMatch(/under the memory limit of 32mb\. The limit is \d+mb for this run/);
    const matches = await until('none is live', async () => {
      const { matches } = await (await fetch(`${url}/api/matches`)).json();
      return matches.every(({ status }) => !['running', 'frozen'].includes(status)) && matches;
    });
    expect(matches.map(({ status }) => status).sort()).toEqual(['ended', 'limit', 'won', 'won']);
    const remote = ['--server', url, '--out', scratchFolder()];
    const [exported, created] = await Promise.all([
      cairn(['export', matches[0].matchId, '--token', token, ...remote]),
      cairn([...SHORT, ...remote]),
    ]);
    expect(exported.status).toBe(0);
    expect(created).toMatchObject({ status: 1, stderr: expect.stringContaining('maxmemory') });
  });

  const PATH = [dirname(localRedisServer()), process.env['PATH']].join(delimiter);
  const realCli = PATH.split(delimiter)
    .map((folder) => join(folder, 'redis-cli'))
    .find(existsSync);
  (realCli ? it : it.skip)(
    "is raised once by Compose's health check (needs redis-cli)",
    async () => {
      const { url, redis } = await durableRedis(scratchFolder());
      const { port, password } = new URL(url);
      const folder = scratchFolder({
        'redis-cli': `#!/bin/sh\nexec "${realCli}" -p ${port} "$@"\n`,
      });
      chmodSync(join(folder, 'redis-cli'), 0o755);
      const env = { PATH: [folder, PATH].join(delimiter), TMPDIR: folder, REDISCLI_AUTH: password };
      const check = () =>
        execFileSync('sh', [join(__dirname, '../docker/redis-health.sh')], { env });

      await redis.setrange('ballast', 60 * MB, '.');
      await redis.config('SET', 'maxmemory', '32mb');
      check();
      const raised = await redis.config('GET', 'maxmemory');
      expect(await redis.setrange('more', 4 * MB, '.')).toBeGreaterThan(0);
      check();
      expect(await redis.config('GET', 'maxmemory')).toEqual(raised);
    },
  );
});

it("gives Redis's reason for dying, backs off, and resumes once it can write", async () => {
  // A limit on the size of its files fails Redis's writes as a full disk does, and needs no root.
  const full = join(scratchFolder({ full: '' }), 'full');
  const env = withServers(`if [ -e "${full}" ]; then trap '' XFSZ; ulimit -f 1; fi\n${REAL}`);
  const { serving, warnings } = serve(scratchFolder(), [], env);
  const deaths = () => [...warnings().matchAll(/Redis has died: (.*) again in (\S+) s/g)];
  await until('it has died three times', () => deaths().length >= 3);
  rmSync(full);
  expect(deaths()[0][1]).toMatch(/AOF.*write error/);
  expect(
    deaths()
      .slice(0, 3)
      .map(([, , seconds]) => seconds),
  ).toEqual(['0.1', '0.2', '0.4']);

  const url = await serving();
  await until('it is ready', async () => (await fetch(`${url}/readyz`)).ok);
  // The default limit is in force, after a restart too.
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(Number(/^cairn_redis_memory_share (\S+)/m.exec(metrics)[1])).toBeGreaterThan(0);
});
