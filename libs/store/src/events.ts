import type { DirectAsk } from '@cairn/protocol';
import { setTimeout } from 'node:timers/promises';
import type { Redis } from './connection';
import { channels } from './keys';

const CHECK_EVERY_MS = 2000;

type Listeners = { [Event in keyof typeof channels]?: (matchId: string, message: string) => void };

/** Unsubscribes when it is called. */
export type Listening = (() => void) & { isSubscribed(): boolean };

/**
 * Subscribes to events of every match, or of one `id`: `created`, `answered`, `appended` (with the referee's
 * decision) and `stop` (with the result). Resolves to a function that unsubscribes. Events
 * are lost while disconnected, so callers must poll as well. A refused subscription is reported as
 * an error of the connection, and is retried.
 */
export async function listen(redis: Redis, listeners: Listeners, id = '*'): Promise<Listening> {
  const events = Object.keys(listeners) as (keyof Listeners)[];
  const byPattern = new Map(events.map((event) => [channels[event](id), listeners[event]]));
  const subscriber = (redis as { duplicate(): Redis }).duplicate();
  // The connection that it was copied from reports the same errors.
  subscriber.on('error', () => undefined);
  subscriber.on('pmessage', (pattern: string, channel: string, message: string) => {
    const matchId = channel.slice(channel.indexOf('{') + 1, channel.indexOf('}'));
    byPattern.get(pattern)?.(matchId, message);
  });
  let isAccepted = false;
  const subscribe = (): Promise<unknown> =>
    subscriber.psubscribe(...byPattern.keys()).then(() => (isAccepted = true));
  const subscribed = subscribe().catch(({ message }: Error) => {
    const problem = 'cannot subscribe to events, so changes will be noticed a little later';
    redis.emit('error', new Error(`${problem}: ${message}`));
  });
  // A proxy that does not know the command may hang up instead of answering.
  await Promise.race([subscribed, setTimeout(CHECK_EVERY_MS, undefined, { ref: false })]);
  // Subscribing again doubles as a health check. A connection that only listens would not notice
  // being cut.
  const timer = setInterval(
    () => void (subscriber.status === 'ready' && subscribe().catch(() => undefined)),
    CHECK_EVERY_MS,
  ).unref();
  const stop = (): void => {
    clearInterval(timer);
    subscriber.disconnect();
  };
  return Object.assign(stop, { isSubscribed: () => isAccepted && subscriber.status === 'ready' });
}

/** Sends asks straight to a player service. They may be lost, like any event. */
export async function publishAsks(redis: Redis, worker: string, asks: DirectAsk[]): Promise<void> {
  await redis.publish(channels.asked(worker), JSON.stringify(asks));
}
