// Plain JavaScript, because the set-up tools use it before anything is installed or built.
const { spawnSync } = require('node:child_process');
const { accessSync, constants } = require('node:fs');
const { homedir } = require('node:os');
const { delimiter, join } = require('node:path');

/**
 * A release of Redis or of Valkey.
 * @typedef {{ product: 'Redis' | 'Valkey', major: number, minor: number }} Release
 */

/**
 * The oldest release that the services accept. Every Valkey is newer.
 * @type {Release}
 */
const OLDEST_REDIS = { product: 'Redis', major: 6, minor: 2 };
const VERSION_WAIT_MS = 5000;

/**
 * Where `npm start` and `npm test` keep a Redis for a machine that has none.
 * @returns {string}
 */
function redisCacheFolder() {
  return join(process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'), 'cairn', 'redis');
}

/**
 * Finds the first `redis-server` or `valkey-server`, on the PATH or in the user's cache, that is
 * compatible with the given release.
 * @param {Release} [needed]
 * @returns {string | undefined}
 */
function findRedisServer(needed = OLDEST_REDIS) {
  return installedServers().find((program) => {
    const release = releaseOf(program);
    return release && canReplace(release, needed);
  });
}

/**
 * Says why `findRedisServer` has found nothing.
 * @param {Release} [needed]
 * @returns {string}
 */
function describeMissingRedis(needed = OLDEST_REDIS) {
  const found = installedServers().map((program) => {
    const release = releaseOf(program);
    return `${program} ${release ? `is ${nameOf(release)}` : 'does not run'}`;
  });
  if (found.length === 0) return 'no redis-server or valkey-server was found';
  return `${nameOf(needed)} or later is needed, but ${found.join(', and ')}`;
}

/**
 * Whether a server supports the commands of another release, and can read its files.
 * @param {Release} server
 * @param {Release} other
 * @returns {boolean}
 */
function canReplace(server, other) {
  if (server.product === other.product) return isAtLeast(server, other.major, other.minor);
  // Valkey began as a copy of Redis 7.2. Redis changed their file format in 7.4, and Valkey in 9.
  if (server.product === 'Valkey') return !isAtLeast(other, 7, 3);
  return isAtLeast(server, 7, 2) && other.major < 9;
}

/**
 * @param {Release} release
 * @param {number} major
 * @param {number} minor
 * @returns {boolean}
 */
function isAtLeast(release, major, minor) {
  return release.major > major || (release.major === major && release.minor >= minor);
}

/**
 * @param {Release} release
 * @returns {string}
 */
function nameOf({ product, major, minor }) {
  return `${product} ${major}.${minor}`;
}

/**
 * Asks a program for its version. Valkey may be installed under the name `redis-server`.
 * @param {string} program
 * @returns {Release | undefined}
 */
function releaseOf(program) {
  const { stdout } = spawnSync(program, ['--version'], {
    encoding: 'utf8',
    timeout: VERSION_WAIT_MS,
  });
  const [, redis, major, minor] = /(Redis )?server v=(\d+)\.(\d+)/i.exec(stdout ?? '') ?? [];
  if (!major) return undefined;
  return { product: redis ? 'Redis' : 'Valkey', major: Number(major), minor: Number(minor) };
}

/** @returns {string[]} */
function installedServers() {
  const path = (process.env['PATH'] ?? '').split(delimiter).filter(Boolean);
  return [...new Set([...path, join(redisCacheFolder(), 'bin')])]
    .flatMap((folder) => [join(folder, 'redis-server'), join(folder, 'valkey-server')])
    .filter(isExecutable);
}

/**
 * @param {string} file
 * @returns {boolean}
 */
function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

module.exports = {
  canReplace,
  describeMissingRedis,
  findRedisServer,
  nameOf,
  OLDEST_REDIS,
  redisCacheFolder,
};
