// Puts a Redis into the user's cache, without root, through a package manager that the machine has.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  canReplace,
  describeMissingRedis,
  findRedisServer,
  nameOf,
  OLDEST_REDIS,
  redisCacheFolder,
} from '../../libs/launcher/src/find-redis.cjs';

/** @type {[manager: string, install: (folder: string) => void][]} */
const MANAGERS = [
  ['micromamba', (folder) => fromConda('micromamba', folder)],
  ['conda', (folder) => fromConda('conda', folder)],
  ['apt-get', fromApt],
];

/** Runs the unpacked server with the libraries that were unpacked beside it. */
const APT_WRAPPER = `#!/bin/sh
root=\${0%/*}/../root
for libs in "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-*; do LD_LIBRARY_PATH=$libs\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; done
export LD_LIBRARY_PATH
exec "$root/usr/bin/redis-server" "$@"
`;

/**
 * Does nothing if there is a Redis that is new enough. Otherwise it installs one. If that fails, it prints why and returns.
 * @returns {void}
 */
export function provideRedis() {
  const folder = redisCacheFolder();
  for (const [manager, install] of MANAGERS) {
    if (findRedisServer()) return;
    try {
      run(manager, ['--version']);
    } catch {
      continue;
    }
    console.error(`Fetching Redis with ${manager} into ${folder}...`);
    try {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(dirname(folder), { recursive: true });
      install(folder);
      run(join(folder, 'bin', 'redis-server'), ['--version']);
      if (!findRedisServer()) throw new Error(describeMissingRedis());
    } catch (error) {
      console.error(`That failed: ${/** @type {Error} */ (error).message.trim()}`);
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

/**
 * @param {string} manager
 * @param {string} folder
 * @returns {void}
 */
function fromConda(manager, folder) {
  run(manager, [
    'create',
    '-y',
    '-q',
    '-p',
    folder,
    '--override-channels',
    '-c',
    'conda-forge',
    'redis-server',
  ]);
}

/**
 * @param {string} folder
 * @returns {void}
 */
function fromApt(folder) {
  const policy = run('apt-cache', ['policy', 'redis-server']);
  const [, major, minor] = /Candidate: (?:\d+:)?(\d+)\.(\d+)/.exec(policy) ?? [];
  const offered = { ...OLDEST_REDIS, major: Number(major), minor: Number(minor) };
  if (major && !canReplace(offered, OLDEST_REDIS))
    throw new Error(`apt has ${nameOf(offered)}, and Cairn needs ${nameOf(OLDEST_REDIS)} or later`);

  const work = mkdtempSync(join(tmpdir(), 'cairn-apt-'));
  try {
    const packages = download(work, []) ?? download(work, ownLists(folder));
    if (!packages) throw new Error('apt-get could not download redis-server');
    mkdirSync(join(folder, 'bin'), { recursive: true });
    for (const file of packages) run('dpkg', ['-x', join(work, file), join(folder, 'root')]);
    writeFileSync(join(folder, 'bin', 'redis-server'), APT_WRAPPER, { mode: 0o755 });
  } finally {
    rmSync(work, { recursive: true, force: true });
    rmSync(join(folder, 'apt'), { recursive: true, force: true });
  }
}

/**
 * Downloads Redis and the libraries that this machine lacks for it. Returns undefined if apt's lists
 * are missing or out of date.
 * @param {string} work
 * @param {string[]} options
 * @returns {string[] | undefined}
 */
function download(work, options) {
  try {
    const plan = run('apt-get', [
      ...options,
      '-s',
      'install',
      '--no-install-recommends',
      'redis-server',
    ]);
    const libraries = [...plan.matchAll(/^Inst (lib\S+)/gm)].map(([, name]) => String(name));
    run('apt-get', [...options, 'download', 'redis-server', 'redis-tools', ...libraries], work);
    return readdirSync(work);
  } catch {
    return undefined;
  }
}

/**
 * Fetches package lists into the cache, and returns the options that make apt use them.
 * @param {string} folder
 * @returns {string[]}
 */
function ownLists(folder) {
  const [lists, cache] = [join(folder, 'apt', 'lists'), join(folder, 'apt', 'cache')];
  for (const path of [join(lists, 'partial'), cache]) mkdirSync(path, { recursive: true });
  const options = ['-o', `Dir::State::Lists=${lists}`, '-o', `Dir::Cache=${cache}`];
  run('apt-get', [...options, 'update']);
  return options;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {string}
 */
function run(program, args, cwd) {
  const env = { ...process.env, LC_ALL: 'C' };
  return execFileSync(program, args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}
