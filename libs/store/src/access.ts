import type { Seat } from '@cairn/engine';
import type { Redis } from './connection';
import { keys } from './keys';

/** Who may do what in a match. Redis holds only the hashes of secrets. */
export interface Access {
  /** The hashes of the owner key, and of the ticket that created the match. */
  owners: string[];
  /** By seat: the hash of the ticket that plays it. */
  tickets?: (string | undefined)[];
  /** A class's join code. */
  code?: string;
}

const CODE_FIELD = 'code';
const ownerField = (hash: string): string => `owner:${hash}`;
export const ticketField = (hash: string): string => `ticket:${hash}`;

/** Access is stored in the match's state hash, so that it expires with the match. */
export function* accessFields({
  owners,
  tickets = [],
  code,
}: Access): Generator<[name: string, value: string]> {
  for (const hash of owners) yield [ownerField(hash), '1'];
  for (const [seat, hash] of tickets.entries()) if (hash) yield [ticketField(hash), String(seat)];
  if (code) yield [CODE_FIELD, code];
}

/** Reads whether a secret owns a match, and which seat it plays. */
export async function readRole(
  redis: Redis,
  matchId: string,
  hash: string,
): Promise<{ isOwner: boolean; seat?: Seat }> {
  const [owner, seat] = await redis.hmget(keys.state(matchId), ownerField(hash), ticketField(hash));
  return { isOwner: !!owner, seat: seat ? Number(seat) : undefined };
}

/** Reads all the owners and tickets of a match. */
export async function readAccess(
  redis: Redis,
  matchId: string,
): Promise<Required<Omit<Access, 'code'>>> {
  const owners: string[] = [];
  const tickets: (string | undefined)[] = [];
  for (const [field, value] of Object.entries(await redis.hgetall(keys.state(matchId)))) {
    const hash = field.slice(field.indexOf(':') + 1);
    if (field === ownerField(hash)) owners.push(hash);
    if (field === ticketField(hash)) tickets[Number(value)] = hash;
  }
  return { owners, tickets };
}

export async function readCode(redis: Redis, matchId: string): Promise<string | undefined> {
  return (await redis.hget(keys.state(matchId), CODE_FIELD)) ?? undefined;
}

/** Reserves a join code for a match for `lifeMs`. Returns false if another match has it. */
export async function claimCode(
  redis: Redis,
  code: string,
  matchId: string,
  lifeMs: number,
): Promise<boolean> {
  await redis.set(keys.classCode(code), matchId, 'PX', lifeMs, 'NX');
  return (await findClass(redis, code)) === matchId;
}

export async function findClass(redis: Redis, code: string): Promise<string | undefined> {
  return (await redis.get(keys.classCode(code))) ?? undefined;
}
