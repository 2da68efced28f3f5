import { Match, Refusal, strategyKey, type Game, type Header } from '@cairn/engine';
import type { Briefing, MatchSummary } from '@cairn/protocol';
import type { Redis } from './connection';
import { accessFields, type Access } from './access';
import { lackOfRoom } from './fitness';
import { channels, keys, matchKeys } from './keys';
import createLua from './lua/create.lua';
import indexLua from './lua/index.lua';
import loadLua from './lua/load.lua';
import matchLua from './lua/match.lua';
import { gameTag, LOADING_MS } from './matches';
import { randomField, stateFields } from './fields';
import { Script } from './script';

/** Small enough that loading a large state never holds Redis for more than a moment. */
const FIELDS_PER_COMMAND = 2000;

const index = new Script(indexLua);
const load = new Script(loadLua);
const create = new Script(matchLua, createLua);

export interface Terms extends Partial<Pick<Briefing, 'paceMs' | 'moveTimeoutMs' | 'bounds'>> {
  kind?: MatchSummary['kind'];
  access?: Access;
  /** The match is refused if so many are live. */
  maxLive?: number;
}

/** Stores a new match and tells the referees. Any number of callers may create the same match at once. */
export async function createMatch(
  redis: Redis,
  game: Game,
  header: Header,
  {
    paceMs = 0,
    moveTimeoutMs,
    bounds,
    kind = 'plain',
    access = { owners: [] },
    maxLive = 0,
  }: Terms = {},
): Promise<Refusal | undefined> {
  const { matchId, seats } = header;
  const { state, random } = new Match(game.rules, header);
  const briefing: Briefing = {
    game: header.game,
    gameVersion: header.gameVersion,
    strategies: seats.map((seat) => seat.strategy),
    strategyKey: strategyKey(header.seed),
    paceMs,
    moveTimeoutMs,
    bounds,
    fixedView: { ...game.shared?.fixedView?.(state) },
  };

  const lack = await lackOfRoom(redis);
  if (lack) return new Refusal('REDIS_FULL', lack);
  // The index may be on another shard. An id with no match is harmless; the reverse would be lost.
  if (
    !(await index.run(redis, [keys.allMatches, keys.liveMatches], [matchId, Date.now(), maxLive]))
  )
    return new Refusal(
      'TOO_MANY_MATCHES',
      `the limit is ${maxLive} live matches; try again when one has ended`,
    );

  const store = (key: string, values: (string | Buffer)[]): Promise<unknown> =>
    load.run(redis, [keys.match(matchId), key], [LOADING_MS, ...values]);
  await store(keys.header(matchId), [JSON.stringify(header)]);
  await store(keys.briefing(matchId), [JSON.stringify(briefing)]);
  const fields = [...stateFields(game.shared?.load(state) ?? {}), ...accessFields(access)];
  for (let from = 0; from < fields.length; from += FIELDS_PER_COMMAND)
    await store(keys.state(matchId), fields.slice(from, from + FIELDS_PER_COMMAND).flat());

  const turnLimit = game.shared?.turnLimit?.(state) ?? 0;
  const status = game.rules.outcome(state) ? 'frozen' : 'running';
  const args = [
    gameTag(header),
    seats.length,
    turnLimit,
    randomField(random.state),
    paceMs,
    kind,
    status,
  ];
  await create.run(redis, matchKeys(matchId), args);
  // The event only speeds things up, so a Redis that refuses it does no harm.
  await redis.publish(channels.created(matchId), '').catch(() => undefined);
  return undefined;
}
