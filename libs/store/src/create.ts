import { Match, strategyKey, type Game, type Header } from '@cairn/engine';
import type { Briefing } from '@cairn/protocol';
import type { Redis } from 'ioredis';
import { channels, keys, matchKeys } from './keys';
import createLua from './lua/create.lua';
import matchLua from './lua/match.lua';
import { gameTag, LOADING_MS } from './matches';
import { stateFields } from './pages';
import { Script } from './script';

/** Small enough that loading a large state never holds Redis for more than a moment. */
const FIELDS_PER_COMMAND = 2000;

const create = new Script(matchLua, createLua);

/** Stores a new match and tells the referees. Its id must be new. */
export async function createMatch(
  redis: Redis,
  game: Game,
  header: Header,
  { paceMs = 0, moveTimeoutMs }: Partial<Pick<Briefing, 'paceMs' | 'moveTimeoutMs'>> = {},
): Promise<void> {
  const { matchId, seats } = header;
  const { state, random } = new Match(game.rules, header);
  const briefing: Briefing = {
    game: header.game,
    gameVersion: header.gameVersion,
    strategies: seats.map((seat) => seat.strategy),
    strategyKey: strategyKey(header.seed),
    paceMs,
    moveTimeoutMs,
    fixedView: { ...game.shared?.fixedView?.(state) },
  };

  // The index may be on another shard. An id with no match is harmless; the reverse would be lost.
  const nowMs = Date.now();
  await redis.zadd(keys.allMatches, nowMs, matchId);
  await redis.zadd(keys.liveMatches, nowMs, matchId);
  await redis.set(keys.header(matchId), JSON.stringify(header), 'PX', LOADING_MS);
  await redis.set(keys.briefing(matchId), JSON.stringify(briefing), 'PX', LOADING_MS);
  const fields = [...stateFields(game.shared?.load(state) ?? {})];
  for (let from = 0; from < fields.length; from += FIELDS_PER_COMMAND) {
    const chunk = new Map(fields.slice(from, from + FIELDS_PER_COMMAND));
    const key = keys.state(matchId);
    await Promise.all([redis.hset(key, chunk), redis.pexpire(key, LOADING_MS)]);
  }

  const turnLimit = game.shared?.turnLimit?.(state) ?? 0;
  const status = game.rules.outcome(state) ? 'frozen' : 'running';
  const args = [
    gameTag(header),
    seats.length,
    turnLimit,
    JSON.stringify(random.state),
    paceMs,
    status,
  ];
  await create.run(redis, matchKeys(matchId), args);
  await redis.publish(channels.created(matchId), '');
}
