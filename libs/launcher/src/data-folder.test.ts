import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { serverForFolder } from './data-folder';
import { startRedis } from './redis-server';
import { localRedisServer, scratchFolder } from './testing';

const REAL = localRedisServer();
const { PATH, XDG_CACHE_HOME = '' } = process.env;
afterAll(() => Object.assign(process.env, { PATH, XDG_CACHE_HOME }));

/** Leaves only programs that give these versions to be found, and returns them. */
function install(...releases) {
  const folders = releases.map((release) =>
    scratchFolder({ 'redis-server': `#!/bin/sh\necho "${release.replace(' ', ' server v=')}"\n` }),
  );
  Object.assign(process.env, { PATH: folders.join(delimiter), XDG_CACHE_HOME: scratchFolder() });
  const programs = folders.map((folder) => join(folder, 'redis-server'));
  for (const program of programs) chmodSync(program, 0o755);
  return programs;
}

it('reads the version in a folder that a real server wrote', async () => {
  const folder = scratchFolder();
  const { child } = await startRedis(REAL, { config: [`dir "${folder}"`, 'appendonly yes'] });
  await child.stop();
  expect(serverForFolder(folder)).toEqual({ program: REAL });
  install('Redis 6.0.16');
  expect(serverForFolder(folder).problem).toMatch(/or later is needed, but .* is Redis 6\.0$/);
});

it.each([
  ['redis-ver\x057.0.1', 'Redis 6.2.6', 'Redis 7.0.0'],
  ['redis-ver\x056.2.6', 'Redis 6.2.6', 'Redis 7.0.0'],
  ['redis-ver\x057.2.4', 'Redis 7.0.15', 'Valkey 8.0.1'],
  ['redis-ver\x057.4.0', 'Valkey 9.1.0', 'Redis 8.0.0'],
  ['valkey-ver\x058.0.1', 'Redis 7.0.15', 'Redis 7.2.0'],
  ['valkey-ver\x059.1.0', 'Redis 8.8.0', 'Valkey 10.0.0'],
])('for a manifest whose base has %j, passes over %s and takes %s', (field, unfit, fit) => {
  const folder = scratchFolder({
    'appendonlydir/appendonly.aof.manifest': 'file base.rdb seq 1 type b\n',
    'appendonlydir/base.rdb': `REDIS0010\u00fa\t${field}`,
  });
  const [, second] = install(unfit, fit);
  expect(serverForFolder(folder)).toEqual({ program: second });
});
