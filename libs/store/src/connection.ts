import { InputError } from '@cairn/engine';
import { Redis } from 'ioredis';

const RECONNECT_EVERY_MS = 200;
/** A connection that owes an answer for this long is taken for cut, and opened again. */
const SILENCE_MS = 5000;

/**
 * A connection that outlasts an outage: it reconnects for ever and sends unanswered commands
 * again, so every command sent through it must be safe to run twice.
 */
export function connect(url: string, onError: (error: Error) => void): Redis {
  const { protocol, hostname, pathname } = URL.canParse(url) ? new URL(url) : ({} as Partial<URL>);
  if (!/^rediss?:$/.test(protocol ?? '') || !hostname || !/^(\/\d*)?$/.test(pathname ?? '')) {
    throw new InputError(
      'a Redis URL looks like redis://[:PASSWORD@]HOST:PORT[/DATABASE], or rediss:// for TLS',
    );
  }
  return new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_EVERY_MS,
    maxLoadingRetryTime: 100,
    connectTimeout: SILENCE_MS,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 100,
  }).on('error', onError);
}

/** Throws if the database does not exist, or if Redis may evict keys and so drop part of a match. */
export async function checkRedis(redis: Redis): Promise<void> {
  // ioredis only reports a database that it cannot select, and then goes on in database 0.
  const { db = 0 } = redis.options;
  await redis.select(db).catch(({ message }: Error) => {
    throw new InputError(`cannot use database ${db} of this Redis: ${message}`);
  });
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1] ?? 'noeviction';
  if (policy === 'noeviction') return;
  throw new InputError(
    `Redis has maxmemory-policy ${policy}, which can lose moves; set it to noeviction`,
  );
}

/** Whether Redis has reached its `maxmemory`, and so refuses every write. */
export async function isFull(redis: Redis): Promise<boolean> {
  const info = await redis.info('memory');
  const bytes = (field: string): number =>
    Number(new RegExp(`^${field}:(\\d+)`, 'm').exec(info)?.[1] ?? 0);
  return bytes('maxmemory') > 0 && bytes('used_memory') >= bytes('maxmemory');
}

/** This host's address as Redis sees it, which other services on that network can reach too. */
export function localAddress(redis: Redis): string {
  return redis.stream.localAddress ?? '127.0.0.1';
}

/** Changes whenever Redis restarts or fails over. */
export async function redisRunId(redis: Redis): Promise<string> {
  return /run_id:(\w+)/.exec(await redis.info('server'))?.[1] ?? '';
}
