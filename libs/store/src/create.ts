import { Match, strategyKey, type Game, type Header, type Refusal } from '@cairn/engine';
import type { MatchInfo, MatchKind } from '@cairn/protocol';
import { accessFields, type Access } from './access';
import { admitMatch, type Budget } from './admission';
import type { Redis } from './connection';
import { randomField, stateBytes, stateFields } from './fields';
import { channels, keys, matchKeys } from './keys';
import createLua from './lua/create.lua';
import loadLua from './lua/load.lua';
import matchLua from './lua/match.lua';
import { gameTag, LOADING_MS } from './matches';
import { Script } from './script';

/** A large match is stored in parts of these sizes, so that no command holds Redis for more than a moment. */
const FIELDS_PER_COMMAND = 2000;
const BYTES_PER_COMMAND = 512 * 1024;

/** A table's summary names this many of its players. */
const NAMES_IN_SUMMARY = 10;

const load = new Script(loadLua);
const create = new Script(matchLua, createLua);

export interface MatchSettings extends Partial<
  Pick<MatchInfo, 'paceMs' | 'moveTimeoutMs' | 'bounds'>
> {
  kind?: MatchKind;
  access?: Access;
  /** The match is refused if it does not fit this budget. */
  budget?: Budget;
}

/** A new match in memory, ready to be stored. */
interface Prepared {
  match: Match;
  headerJson: Buffer;
  sharedState: Record<string, number[] | object>;
  /** About how much of Redis's memory it will take. */
  bytes: number;
}

/** Sets a match up. This takes up to a second for the largest ones. */
export function prepareMatch(game: Game, header: Header): Prepared {
  const match = new Match(game, header);
  const headerJson = Buffer.from(JSON.stringify(header));
  const sharedState = game.freeRunning?.load(match.state) ?? {};
  return { match, headerJson, sharedState, bytes: headerJson.length + stateBytes(sharedState) };
}

/** Stores a new match and tells the referees. Any number of callers may create the same match at once. */
export async function createMatch(
  redis: Redis,
  game: Game,
  header: Header,
  settings: MatchSettings = {},
): Promise<Refusal | undefined> {
  const { paceMs = 0, moveTimeoutMs, bounds, kind = 'plain', access, budget } = settings;
  const { matchId, seats } = header;
  const { match, headerJson, sharedState, bytes } = prepareMatch(game, header);
  const { state, random } = match;
  const strategies = seats.map((seat) => seat.strategy);
  const matchInfo: MatchInfo = {
    game: header.game,
    gameVersion: header.gameVersion,
    codeHash: header.codeHash,
    strategies,
    strategyKey: strategyKey(header.seed),
    paceMs,
    moveTimeoutMs,
    bounds,
    bytes,
    fixedView: { ...game.freeRunning?.fixedView?.(state) },
  };

  // Index first, as the index may be on another shard. A stray id is harmless, but no referee would
  // find an unindexed match.
  const refusal = await admitMatch(redis, { matchId, kind, strategies, bytes }, budget);
  if (refusal) return refusal;

  await storeString(redis, matchId, keys.header(matchId), headerJson);
  const infoJson = Buffer.from(JSON.stringify(matchInfo));
  await storeString(redis, matchId, keys.matchInfo(matchId), infoJson);
  await storeFields(redis, matchId, stateFields(sharedState));
  if (access) await storeFields(redis, matchId, accessFields(access));

  const turnLimit = game.freeRunning?.turnLimit?.(state) ?? 0;
  const status = match.isOver ? 'frozen' : 'running';
  const generator = randomField(random.state);
  const args = [gameTag(header), seats.length, turnLimit, generator, paceMs, kind, status];
  const names = kind === 'table' ? JSON.stringify(match.names.slice(0, NAMES_IN_SUMMARY)) : '';
  await create.run(redis, matchKeys(matchId), [...args, names]);
  // The event is only an optimisation, so a failure to publish it is ignored.
  await redis.publish(channels.created(matchId), '').catch(() => undefined);
  return undefined;
}

async function storeString(
  redis: Redis,
  matchId: string,
  key: string,
  bytes: Buffer,
): Promise<void> {
  for (let from = 0; from < bytes.length; from += BYTES_PER_COMMAND) {
    const part = bytes.subarray(from, from + BYTES_PER_COMMAND);
    await load.run(redis, [keys.match(matchId), key], [LOADING_MS, 'SETRANGE', from, part]);
  }
}

async function storeFields(
  redis: Redis,
  matchId: string,
  fields: Iterable<[name: string, value: string | Buffer]>,
): Promise<void> {
  const scriptKeys = [keys.match(matchId), keys.state(matchId)];
  const part: (string | Buffer)[] = [];
  const store = (): Promise<unknown> =>
    load.run(redis, scriptKeys, [LOADING_MS, 'HSET', ...part.splice(0)]);
  for (const field of fields) if (part.push(...field) === 2 * FIELDS_PER_COMMAND) await store();
  if (part.length > 0) await store();
}
