import { RedisContainer } from '@testcontainers/redis';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findRedisServer, startRedis } from './redis-server';

/** Where `npm test` has built the services and the command. */
export const BUNDLES = join(__dirname, '../../../dist');
export const REDIS_IMAGE = process.env['REDIS_IMAGE'] || 'redis:7.4-alpine';

export interface TestRedis {
  url: string;
  stop(): Promise<unknown>;
}

/** A real, empty Redis: from Testcontainers where a Docker engine answers, or else a local server. */
export async function startTestRedis(): Promise<TestRedis> {
  if (process.env['CAIRN_TEST_REDIS'] === 'container') {
    const container = await new RedisContainer(REDIS_IMAGE).start();
    return { url: container.getConnectionUrl(), stop: () => container.stop() };
  }
  const { url, child } = await startRedis(localRedisServer());
  return { url, stop: () => child.stop('SIGKILL') };
}

/** For the tests that kill and restart Redis itself. */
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
