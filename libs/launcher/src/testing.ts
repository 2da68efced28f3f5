import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { RedisCluster } from './cluster';
import { findRedisServer, startRedis } from './redis-server';

/** Where `npm test` has built the services and the command. */
export const BUNDLES = join(__dirname, '../../../dist');
const BAG = join(__dirname, '../../../examples/pebbles/1-to-100.csv');
/** The arguments for a Pebble Game on the usual bags. */
export const PLAY_PEBBLES = ['play', 'pebbles', '--bags', BAG, BAG, BAG];
export const REDIS_IMAGE = process.env['REDIS_IMAGE'] || 'redis:7.4-alpine';

/** The command gets a temporary home for its secrets. It keeps the user's cache, where Redis may be installed. */
const CACHE = process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache');

export interface TestRedis {
  url: string;
  stop(): Promise<unknown>;
}

/** Starts a real, empty Redis. `CAIRN_TEST_REDIS` selects a container or a cluster instead of a local server. */
export async function startTestRedis(): Promise<TestRedis> {
  if (process.env['CAIRN_TEST_REDIS'] === 'container') {
    // Loading Testcontainers takes about a second, so only the tests that use it pay for that.
    const { RedisContainer } = await import('@testcontainers/redis');
    const container = await new RedisContainer(REDIS_IMAGE).start();
    return { url: container.getConnectionUrl(), stop: () => container.stop() };
  }
  if (process.env['CAIRN_TEST_REDIS'] === 'cluster') {
    const cluster = await RedisCluster.start(localRedisServer(), () => [
      `dir "${scratchFolder()}"`,
    ]);
    return { url: cluster.url, stop: () => cluster.stop() };
  }
  const { url, child } = await startRedis(localRedisServer());
  return { url, stop: () => child.stop('SIGKILL') };
}

/** Returns the path of a local server, for tests that kill and restart Redis itself. */
export function localRedisServer(): string {
  const program = findRedisServer();
  if (!program) throw new Error('These tests need redis-server. `npm test` fetches one.');
  return program;
}

/** Resolves to the first value of `probe` that is not false or missing. */
export async function until<Value>(
  what: string,
  probe: () => Value | Promise<Value>,
  timeoutMs = 40_000,
): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await setTimeout(20)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting until ${what}.`);
}

export interface Exit {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** The whole of standard input. With null, it is left open. */
  input?: string | null;
}

/** Runs the built command as a user would. The promise also carries the process. */
export function cairn(
  args: string[],
  { cwd, env, input = '' }: RunOptions = {},
): Promise<Exit> & { child: ChildProcess } {
  // Loading extra certificates would slow down every start of the command.
  const child = spawn(process.execPath, [join(BUNDLES, 'cli.js'), ...args], {
    cwd,
    env: {
      ...process.env,
      NODE_EXTRA_CA_CERTS: undefined,
      HOME: process.env['CAIRN_TEST_FOLDER'],
      XDG_CACHE_HOME: CACHE,
      ...env,
    },
  });
  child.stdin.on('error', () => undefined);
  if (input !== null) child.stdin.end(input);
  const exit = Promise.all([
    once(child, 'close'),
    text(child.stdout.pipe(new PassThrough())),
    text(child.stderr),
  ]).then(([[status], stdout, stderr]) => ({ status, stdout, stderr }));
  return Object.assign(exit, { child });
}

/** A new folder that holds the given files. It is removed when the test run ends. */
export function scratchFolder(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(process.env['CAIRN_TEST_FOLDER'] ?? tmpdir(), 'case-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
