// Runs the configuration and the commands of docs/production.md, exactly as that page gives them.
import { Child } from '@cairn/launcher';
import { RedisCluster } from '@cairn/launcher/cluster';
import { localRedisServer, PLAY_PEBBLES, scratchFolder } from '@cairn/launcher/testing';
import { checkRedis, connect } from '@cairn/store';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { Deployment } from './deployment';

const PAGE = readFileSync(join(__dirname, '../../docs/production.md'), 'utf8');
const blocks = [...PAGE.matchAll(/^```\w*\n([^]*?)^```/gm)].map(([, text]) => text);
const blockWith = (words) => blocks.find((text) => text.includes(words));

// The first of the other servers is the oldest Redis, whose access rules are the coarsest.
const PROGRAM = process.env['CAIRN_TEST_SERVERS']?.split(delimiter)[0] ?? localRedisServer();
const PATH = [dirname(PROGRAM), process.env['PATH']].join(delimiter);
const hasPrograms = ['redis-server', 'redis-cli'].every((name) =>
  PATH.split(delimiter).some((folder) => existsSync(join(folder, name))),
);

const cleanUp = [];
afterAll(async () => {
  for (const stop of cleanUp.reverse()) await stop();
});

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

(hasPrograms ? it.concurrent : it.skip)(
  'configures, backs up and restores a Redis (needs redis-cli)',
  async () => {
    const port = await freePort();
    const fillIn = (text) =>
      text.replaceAll('PRIVATE_ADDRESS', '127.0.0.1').replaceAll('6379', port);
    const url = fillIn(/`REDIS_URL=(\S+)`/.exec(PAGE)[1]);
    const folder = scratchFolder({
      // Redis would otherwise wait 5 s for more replicas before it sends a snapshot.
      'redis.conf': `${fillIn(blockWith('maxmemory'))}port ${port}\nrepl-diskless-sync-delay 0\n`,
    });
    /** Runs commands in a shell that keeps running until their background processes end. */
    function shell(commands) {
      const script = `set -e; cd "$0"\n${fillIn(commands)}\necho finished; wait`;
      const child = new Child(['sh', '-c', script, folder], { env: { PATH, LC_ALL: 'C' } });
      cleanUp.push(() => child.stop('SIGKILL'));
      return child;
    }

    const original = shell('redis-server redis.conf');
    await original.line(/Ready to accept/);
    const stranger = connect(`redis://127.0.0.1:${port}`, () => undefined);
    await expect(checkRedis(stranger).finally(() => stranger.disconnect())).rejects.toThrow(
      'NOAUTH',
    );

    const deployment = new Deployment(url);
    cleanUp.push(() => deployment.stop());
    await deployment.start(['bag', 'referee', 'player']);
    const endless = ['--strategy', 'random', '--players', '2', '--max-turns', '0', '--pace', '20'];
    const { matchId } = await deployment.play(...PLAY_PEBBLES, ...endless);
    await shell(blockWith('--rdb')).line(/^finished/);
    await Promise.all([deployment.stop(), original.stop('SIGKILL')]);

    const restored = shell(blockWith('mkdir restored'));
    await restored.line(/^finished/);
    await restored.stop('SIGKILL');
    await shell(/`(redis-server redis.conf .*?)`/.exec(PAGE)[1]).line(/Ready to accept/);
    const later = new Deployment(url);
    cleanUp.push(() => later.stop());
    await later.start(['bag', 'referee', 'player']);
    await later.moreTurns(matchId, 10);
  },
);

it.concurrent('gives its user the rights that a cluster needs', async () => {
  const [user] = /^user .*/m.exec(blockWith('maxmemory'));
  const cluster = await RedisCluster.start(PROGRAM, () => [`dir "${scratchFolder()}"`, user]);
  cleanUp.push(() => cluster.stop());
  const redis = connect(cluster.url.replace(/:\w+@/, 'cairn:CAIRN_PASSWORD@'), () => undefined);
  cleanUp.push(() => redis.disconnect());
  await expect(checkRedis(redis)).resolves.toBeUndefined();
});
