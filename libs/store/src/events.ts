import type { Redis } from 'ioredis';
import { channels } from './keys';

/** Redis keeps no event for a listener that is away, so these only ever speed things up. */
async function listen(
  redis: Redis,
  pattern: string,
  listener: (channel: string, message: string) => void,
): Promise<() => void> {
  const subscriber = redis.duplicate();
  // The connection that it was copied from reports the same errors.
  subscriber.on('error', () => undefined);
  subscriber.on('pmessage', (_pattern, channel, message) => listener(channel, message));
  await subscriber.psubscribe(pattern);
  return () => subscriber.disconnect();
}

/** Hears every match's stop event, with its result as JSON. Resolves to a function that stops listening. */
export function onStop(
  redis: Redis,
  listener: (matchId: string, result: string) => void,
): Promise<() => void> {
  return listen(redis, channels.stop('*'), (channel, result) =>
    listener(channel.slice(channel.indexOf('{') + 1, channel.indexOf('}')), result),
  );
}

/** Hears of every new match. Resolves to a function that stops listening. */
export function onCreated(redis: Redis, listener: (matchId: string) => void): Promise<() => void> {
  return listen(redis, channels.created, (_channel, matchId) => listener(matchId));
}
