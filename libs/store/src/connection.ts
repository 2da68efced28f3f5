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

/** Throws if Redis may evict keys: it could then drop part of a match without a word. */
export async function insistOnNoEviction(redis: Redis): Promise<void> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1] ?? 'noeviction';
  if (policy === 'noeviction') return;
  throw new InputError(
    `Redis has maxmemory-policy ${policy}, which can lose moves; set it to noeviction`,
  );
}

/** This host's address as Redis sees it, which other services on that network can reach too. */
export function localAddress(redis: Redis): string {
  return redis.stream.localAddress ?? '127.0.0.1';
}
