// The checker reads Redis without any of Cairn's code, so that a bug in the write path cannot hide itself.
import type { Cluster, Redis } from 'ioredis';
import { unpack } from 'msgpackr';

export type Connection = Redis | Cluster;

export interface Move {
  seat: number;
  turn: number;
  action: Record<string, unknown>;
  chance: number[];
  fault?: string;
}

export interface Stored {
  matchId: string;
  header: {
    game: string;
    seats: { name: string; strategy: string }[];
    config: Record<string, unknown>;
  };
  /** The match hash. */
  facts: Record<string, string>;
  state: Record<string, Buffer>;
  moves: Move[];
  results: { status: string; winners: number[] }[];
  endsWithResult: boolean;
}

/** For each server, the ids of the matches that it holds. */
export function findMatches(redis: Connection): Promise<string[][]> {
  const servers = 'nodes' in redis ? redis.nodes('master') : [redis];
  return Promise.all(
    servers.map(async (server) =>
      (await server.keys('cairn:{*}:match')).map((key) => key.slice(7, -7)),
    ),
  );
}

export async function readStored(redis: Connection, matchId: string): Promise<Stored> {
  const key = (name: string): string => `cairn:{${matchId}}:${name}`;
  const [header, facts, state, log] = await Promise.all([
    redis.get(key('header')),
    redis.hgetall(key('match')),
    redis.hgetallBuffer(key('state')),
    redis.xrange(key('log'), '-', '+'),
  ]);
  const of = (kind: string): string[] =>
    log.flatMap(([, fields]) => (fields[0] === kind ? fields[1]! : []));
  const moves = of('moves')
    .flatMap((batch) => JSON.parse(batch) as unknown[])
    .filter(Array.isArray)
    .map(([seat, turn, action, chance, fault]) => ({ seat, turn, action, chance, fault }));
  return {
    matchId,
    header: JSON.parse(header!),
    facts,
    state,
    moves,
    results: of('end').map((end) => JSON.parse(end)),
    endsWithResult: log.at(-1)?.[1][0] === 'end',
  };
}

/** Reads a row of the Pebble Game. It is MessagePack until a move changes it, and then 0xc1 and four-byte numbers. */
function rowIn<Value>({ state }: Stored, field: string, read: (numbers: number[]) => Value): Value {
  const row = state[field]!;
  if (row[0] !== 0xc1) return unpack(row);
  return read(Array.from({ length: row.length >> 2 }, (_, at) => row.readUInt32LE(1 + 4 * at)));
}

export function handIn(match: Stored, seat: number): number[] {
  return rowIn(match, `player:${seat}`, ([, ...hand]) => ({ hand })).hand;
}

/** How many pebbles each pair of bags holds. */
export function bagSizesIn(match: Stored): number[] {
  return rowIn(match, 'table:0', (numbers) => ({ size: numbers.slice(3, 6) })).size;
}

/** Reads an item of an array that is stored in pages of 16 doubles. */
export function itemIn({ state }: Stored, array: string, index: number): number {
  return state[`${array}:${index >> 4}`]?.readDoubleLE(8 * (index % 16)) ?? 0;
}
