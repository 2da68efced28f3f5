import type { Seat } from '@cairn/engine';
import {
  askSchema,
  checkpointSchema,
  clockSchema,
  type Ask,
  type Checkpoint,
  type Clock,
} from '@cairn/protocol';
import type { Redis } from './connection';
import { keys } from './keys';
import clockLua from './lua/clock.lua';
import matchLua from './lua/match.lua';
import { Script } from './script';

export const CLOCK_FIELD = 'clock';
export const CHECKPOINT_FIELD = 'checkpoint';

const clockScript = new Script(matchLua, clockLua);

export const askField = (seat: Seat): string => `ask:${seat}`;
export const memoryField = (seat: Seat): string => `memory:${seat}`;

/** What a seat is being asked, if anything, and its strategy's memory. */
export async function readAsk(
  redis: Redis,
  matchId: string,
  seat: Seat,
): Promise<(Ask & { memory: unknown }) | undefined> {
  const [ask, memory] = await redis.hmget(keys.state(matchId), askField(seat), memoryField(seat));
  if (!ask) return undefined;
  return { ...askSchema.parse(JSON.parse(ask)), memory: memory ? JSON.parse(memory) : undefined };
}

/** The unanswered asks and the deadline that a referee has stored. */
export interface OpenAsks {
  asks: Ask[];
  clock?: Clock;
}

export async function readAsks(redis: Redis, matchId: string): Promise<OpenAsks> {
  const fields = await redis.hgetall(keys.state(matchId));
  const asks = Object.entries(fields)
    .filter(([field]) => field.startsWith('ask:'))
    .map(([, ask]) => askSchema.parse(JSON.parse(ask)));
  return { asks, clock: parseClock(fields[CLOCK_FIELD]) };
}

/** Reads a match's current time and its stored deadline. Returns undefined if there is no such match. */
export async function readClock(
  redis: Redis,
  matchId: string,
): Promise<{ nowMs: number; clock?: Clock } | undefined> {
  const scriptKeys = [keys.match(matchId), keys.state(matchId)];
  const reply = await clockScript.run(redis, scriptKeys, [CLOCK_FIELD]);
  if (!reply) return undefined;
  const [nowMs, clock] = reply as [number, string | null];
  return { nowMs, clock: parseClock(clock) };
}

export async function readCheckpoint(
  redis: Redis,
  matchId: string,
): Promise<Checkpoint | undefined> {
  const text = await redis.hget(keys.state(matchId), CHECKPOINT_FIELD);
  return text ? checkpointSchema.parse(JSON.parse(text)) : undefined;
}

function parseClock(text: string | null | undefined): Clock | undefined {
  return text ? clockSchema.parse(JSON.parse(text)) : undefined;
}
