import { foldName } from '@cairn/engine';
import type { Redis } from './connection';
import { keys } from './keys';
import { hasWon } from './leaderboard';
import ticketLua from './lua/ticket.lua';
import { Script } from './script';

export const MAX_TICKETS = 100_000;
/** A ticket that has won nothing lapses after this long unused, and its nickname is free again. */
const TICKET_LAPSES_MS = 180 * 86_400_000;

const issue = new Script(ticketLua);

export async function issueTicket(
  redis: Redis,
  hash: string,
  name: string,
): Promise<'ISSUED' | 'NAME_TAKEN' | 'TOO_MANY_TICKETS'> {
  const args = [hash, name, foldName(name), Date.now(), MAX_TICKETS];
  return (await issue.run(redis, [keys.tickets, keys.nicknames, keys.seen], args)) as 'ISSUED';
}

/** Returns a ticket's nickname, and records that the ticket was used now. */
export async function useTicket(redis: Redis, hash: string): Promise<string | undefined> {
  const name = await redis.hget(keys.tickets, hash);
  // A full Redis refuses this write, which must not lock anybody out.
  if (name !== null) await redis.zadd(keys.seen, Date.now(), foldName(name)).catch(() => undefined);
  return name ?? undefined;
}

export async function isTicket(redis: Redis, hash: string): Promise<boolean> {
  return (await redis.hexists(keys.tickets, hash)) === 1;
}

/** The nicknames of those seen since a time, the latest first. */
export async function listSeen(redis: Redis, sinceMs: number, most: number): Promise<string[]> {
  const folded = await redis.zrevrangebyscore(keys.seen, '+inf', sinceMs, 'LIMIT', 0, most);
  if (folded.length === 0) return [];
  const hashes = await redis.hmget(keys.nicknames, ...folded);
  return (await redis.hmget(keys.tickets, ...hashes.map(String))).filter((name) => name !== null);
}

/** The table that a ticket last sat at, which is where it returns to. */
export async function readLastTable(
  redis: Redis,
  hash: string,
): Promise<{ name: string; matchId: string } | undefined> {
  const text = await redis.hget(keys.lastTables, hash);
  return text ? JSON.parse(text) : undefined;
}

export async function forgetLastTable(redis: Redis, hash: string): Promise<void> {
  await redis.hdel(keys.lastTables, hash);
}

/** Deletes a batch of lapsed tickets. A winner's ticket is kept, so that nobody inherits its wins. */
export async function sweepTickets(redis: Redis): Promise<void> {
  const untilMs = Date.now() - TICKET_LAPSES_MS;
  for (const folded of await redis.zrangebyscore(keys.seen, 0, untilMs, 'LIMIT', 0, 1000)) {
    const hash = (await redis.hget(keys.nicknames, folded)) ?? '';
    const sweep = redis.multi().zrem(keys.seen, folded);
    if (!(await hasWon(redis, (await redis.hget(keys.tickets, hash)) ?? '')))
      sweep.hdel(keys.tickets, hash).hdel(keys.nicknames, folded).hdel(keys.lastTables, hash);
    await sweep.exec();
  }
}
