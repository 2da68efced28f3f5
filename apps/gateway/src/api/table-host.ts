// Who is present at a table that has not started, and which of them is its host.
import { changeTable, type Redis, type SeatedPlayer, type StoredTable } from '@cairn/store';
import type { Caller } from './caller';

/** A player who has stopped reading the table for this long is away. */
const AWAY_AFTER_MS = 15_000;
/** Players read a table every second, and most of those reads need no write. */
const NOTE_EVERY_MS = 3000;

/** A program that never reads the table with its ticket is never away. */
export function isAway({ seenAtMs = Infinity }: SeatedPlayer): boolean {
  return Date.now() - seenAtMs > AWAY_AFTER_MS;
}

export function playerOf({ players }: StoredTable, { hash }: Caller): SeatedPlayer | undefined {
  return hash ? players.find(({ ticketHash }) => ticketHash === hash) : undefined;
}

/**
 * The host is the table's creator. While the creator is away or has left, it is the person present
 * who arrived first. A table that was created without a ticket has no host.
 */
export function hostOf({ creator, creatorLeft, players }: StoredTable): string | undefined {
  const own = players.find(({ name }) => name === creator);
  if (creator === undefined || (own ? !isAway(own) : !creatorLeft)) return creator;
  const people = players.filter(({ ticketHash }) => ticketHash);
  return (people.find((person) => !isAway(person)) ?? own ?? people[0])?.name;
}

/** Notes that the caller is present, both in Redis and in `table`, if the caller has a seat there. */
export async function notePresence(
  redis: Redis,
  table: StoredTable,
  caller: Caller,
): Promise<void> {
  const [player, atMs] = [playerOf(table, caller), Date.now()];
  if (!player || table.started || atMs - (player.seenAtMs ?? 0) < NOTE_EVERY_MS) return;
  player.seenAtMs = atMs;
  // A full Redis refuses this write, which must not keep anybody from reading the table.
  await changeTable(redis, table, { type: 'see', name: player.name, atMs }).catch(() => undefined);
}
