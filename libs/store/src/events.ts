import type { Redis } from 'ioredis';
import { channels } from './keys';

type Listeners = { [Event in keyof typeof channels]?: (matchId: string, message: string) => void };

/**
 * Hears events of every match: `created`, `answered`, `decided` with the referee's verdicts, and `stop` with the result. Resolves to
 * a function that stops listening. Redis keeps no event for a listener that is away, so these only
 * ever speed things up.
 */
export async function listen(redis: Redis, listeners: Listeners): Promise<() => void> {
  const events = Object.keys(listeners) as (keyof Listeners)[];
  const byPattern = new Map(events.map((event) => [channels[event]('*'), listeners[event]]));
  const subscriber = redis.duplicate();
  // The connection that it was copied from reports the same errors.
  subscriber.on('error', () => undefined);
  subscriber.on('pmessage', (pattern, channel, message) => {
    byPattern.get(pattern)?.(
      channel.slice(channel.indexOf('{') + 1, channel.indexOf('}')),
      message,
    );
  });
  await subscriber.psubscribe(...byPattern.keys());
  return () => subscriber.disconnect();
}
