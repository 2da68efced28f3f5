import type { Priority } from '@cairn/protocol';
import { everywhere, type Redis } from './connection';

/** The share of `maxmemory` from which new matches are refused. The rest is for the matches that are under way. */
const NEW_MATCHES_BELOW: Record<Priority, number> = { bots: 0.8, people: 0.95 };

/** The share of `maxmemory` from which the referee stops a gateway's matches with long logs. */
export const LONG_MATCHES_BELOW = 0.9;

/**
 * The share of its `maxmemory` that the fullest server would use with `moreBytes` added, or 0 if there
 * is no limit. At 1, Redis refuses every write.
 */
export async function memoryShare(redis: Redis, moreBytes = 0): Promise<number> {
  const infos = await everywhere(redis, (server) => server.info('memory'));
  const shares = infos.map((info) => {
    const read = (name: string): number => Number(new RegExp(`^${name}:(.*)`, 'm').exec(info)?.[1]);
    return read('maxmemory') > 0 ? (read('used_memory') + moreBytes) / read('maxmemory') : 0;
  });
  return Math.max(0, ...shares);
}

/** Explains why Redis has no room for a new match of about this size, or returns undefined if it has. */
export async function explainMemoryShortage(
  redis: Redis,
  priority: Priority = 'bots',
  bytes = 0,
): Promise<string | undefined> {
  const [now, withMatch] = await Promise.all([memoryShare(redis), memoryShare(redis, bytes)]);
  const percent = (share: number): string => `${Math.floor(share * 100)}%`;
  const advice = 'raise it, or lower CAIRN_RETAIN_DAYS';
  if (now >= NEW_MATCHES_BELOW[priority])
    return `Redis is at ${percent(now)} of its maxmemory, and takes no new match from ${percent(NEW_MATCHES_BELOW[priority])}; ${advice}`;
  // One large match must not use up the room that is kept for classes and tables.
  if (withMatch >= (priority === 'bots' ? LONG_MATCHES_BELOW : 1))
    return `this match would bring Redis from ${percent(now)} to ${percent(withMatch)} of its maxmemory; ${advice}`;
  return undefined;
}

/** Whether Redis refused a command because it has reached `maxmemory`. Some versions wrap that in a script's error. */
export function isOutOfMemory(message: string): boolean {
  return message.includes('OOM command not allowed');
}
