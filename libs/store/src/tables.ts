import { foldName } from '@cairn/engine';
import type { Redis } from './connection';
import * as z from 'zod';
import { keys } from './keys';
import tableLua from './lua/table.lua';
import { Script } from './script';

/** An open table lapses this long after its last change. */
const OPEN_TABLE_MS = 3_600_000;
/** The longest that a gateway's match may last. A table that has started is kept as long. */
export const MATCH_LIFE_MS = 12 * 3_600_000;

const tableScript = new Script(tableLua);

const infoSchema = z.object({
  name: z.string(),
  /** The id of the table's future match. It distinguishes this table from a later one of the same name. */
  matchId: z.string(),
  game: z.string(),
  gameVersion: z.int(),
  seats: z.int(),
  leastSeats: z.int(),
  paceMs: z.int(),
  /** How long a person has for a move, if its creator chose that. */
  moveTimeoutMs: z.int().optional(),
  /** About how much of Redis's memory its match will take. */
  bytes: z.int().optional(),
  /** The nickname that created it, if a ticket did. */
  creator: z.string().optional(),
  /** The hashes of the owner key and of the creator's ticket. */
  owners: z.array(z.string()),
});
export type TableInfo = z.infer<typeof infoSchema>;

const playerSchema = z.object({
  name: z.string(),
  strategy: z.string(),
  ticketHash: z.string().optional(),
  /** Distinguishes a retry of a request for a bot from another request that chose the same name. */
  botId: z.string().optional(),
  ready: z.boolean(),
});
const seatedPlayerSchema = playerSchema.extend({
  arrival: z.int(),
  /** When the player last read the table, if they ever have. */
  seenAtMs: z.int().optional(),
});
export type SeatedPlayer = z.infer<typeof seatedPlayerSchema>;
const planSchema = z.object({ seed: z.string(), config: z.unknown() });

export interface StoredTable extends TableInfo {
  started: boolean;
  /** Whether its creator has given up a seat at it. */
  creatorLeft?: boolean;
  /** In order of arrival. */
  players: SeatedPlayer[];
}

export type TableChange =
  | { type: 'start' | 'remove' }
  | { type: 'ready' | 'stand'; name: string }
  | { type: 'see'; name: string; atMs: number }
  | ({ type: 'sit' } & z.infer<typeof playerSchema>);

export type TableAnswer =
  | 'DONE'
  | 'TABLE_EXISTS'
  | 'TOO_MANY_TABLES'
  | 'NO_SUCH_TABLE'
  | 'TABLE_RUNNING'
  | 'TABLE_FULL'
  | 'TOO_FEW_SEATED'
  | 'NAME_TAKEN'
  | 'NOT_SEATED';

export function createTable(
  redis: Redis,
  info: TableInfo,
  plan: z.infer<typeof planSchema>,
  most: number,
): Promise<TableAnswer> {
  return run(redis, info, {
    type: 'create',
    info: JSON.stringify(info),
    plan: JSON.stringify(plan),
    most,
  });
}

export function changeTable(
  redis: Redis,
  table: TableInfo,
  change: TableChange,
): Promise<TableAnswer> {
  return run(redis, table, change);
}

async function run(
  redis: Redis,
  { name, matchId }: TableInfo,
  change: object,
): Promise<TableAnswer> {
  const folded = foldName(name);
  const scriptKeys = [keys.table(folded), keys.tablePlan(matchId), keys.tables, keys.lastTables];
  const args = [matchId, folded, JSON.stringify(change), Date.now(), OPEN_TABLE_MS, MATCH_LIFE_MS];
  return (await tableScript.run(redis, scriptKeys, args)) as TableAnswer;
}

export async function readTable(redis: Redis, name: string): Promise<StoredTable | undefined> {
  const { info, started, creatorLeft, ...fields } = await redis.hgetall(keys.table(foldName(name)));
  if (!info) return undefined;
  const players = Object.entries(fields)
    .filter(([field]) => field.startsWith('seat:'))
    .map(([, player]) => seatedPlayerSchema.parse(JSON.parse(player)))
    .sort((one, other) => one.arrival - other.arrival);
  return {
    ...infoSchema.parse(JSON.parse(info)),
    started: !!started,
    creatorLeft: !!creatorLeft,
    players,
  };
}

export async function readTablePlan(
  redis: Redis,
  matchId: string,
): Promise<z.infer<typeof planSchema> | undefined> {
  const text = await redis.get(keys.tablePlan(matchId));
  return text === null ? undefined : planSchema.parse(JSON.parse(text));
}

/** The folded names of the tables that have not lapsed, the next to lapse first. */
export function listTableNames(redis: Redis): Promise<string[]> {
  return redis.zrangebyscore(keys.tables, Date.now(), '+inf');
}
