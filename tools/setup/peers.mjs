// Gets tools/peers ready: its own packages, and the Node 22 that they need.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { redisCacheFolder } from '../../libs/launcher/src/find-redis.cjs';
import { ROOT } from './prepare.mjs';

const OLDEST_NODE = 22;

/**
 * Installs the peers, and returns the path of the Node that runs them.
 * @returns {string}
 */
export function providePeers() {
  const node = parseInt(process.versions.node) >= OLDEST_NODE ? process.execPath : fetchNode();
  const cwd = join(ROOT, 'tools/peers');
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env['PATH'] };
  if (!existsSync(join(cwd, 'node_modules')))
    execFileSync('npm', ['ci', '--ignore-scripts', '--loglevel=error'], {
      cwd,
      env,
      stdio: ['ignore', 2, 2],
    });
  return node;
}

/** @returns {string} */
function fetchNode() {
  const folder = join(dirname(redisCacheFolder()), `node-${OLDEST_NODE}`);
  const node = join(folder, 'bin/node');
  if (existsSync(node)) return node;
  console.error(`Fetching Node ${OLDEST_NODE} with micromamba into ${folder}...`);
  try {
    execFileSync('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      `nodejs=${OLDEST_NODE}`,
    ]);
    return node;
  } catch {
    console.error(`That failed. The peers need Node ${OLDEST_NODE} or later: run this with one.`);
    return process.exit(1);
  }
}
