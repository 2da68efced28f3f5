// Plain JavaScript, because the set-up tools use it before anything is installed or built.
const { accessSync, constants } = require('node:fs');
const { homedir } = require('node:os');
const { delimiter, join } = require('node:path');

/**
 * Where `npm start` and `npm test` keep a Redis for a machine that has none.
 * @returns {string}
 */
function redisCacheFolder() {
  return join(process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'), 'cairn', 'redis');
}

/**
 * The `redis-server` or `valkey-server` on the PATH, or else the copy in the user's cache.
 * @returns {string | undefined}
 */
function findRedisServer() {
  const path = (process.env['PATH'] ?? '').split(delimiter).filter(Boolean);
  return [...path, join(redisCacheFolder(), 'bin')]
    .flatMap((folder) => [join(folder, 'redis-server'), join(folder, 'valkey-server')])
    .find(isExecutable);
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

module.exports = { findRedisServer, redisCacheFolder };
