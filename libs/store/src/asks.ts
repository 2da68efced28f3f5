import type { Seat } from '@cairn/engine';
import {
  askSchema,
  checkpointSchema,
  clockSchema,
  type Ask,
  type Checkpoint,
  type Clock,
} from '@cairn/protocol';
import { BatchedScript } from './batched-script';
import type { Redis } from './connection';
import { keys } from './keys';
import clockLua from './lua/clock.lua';
import matchLua from './lua/match.lua';

export const CLOCK_FIELD = 'clock';
export const CHECKPOINT_FIELD = 'checkpoint';

const clockScript = new BatchedScript(matchLua, clockLua);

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

/** Reads a match's current time, its stored deadline and its checkpoint. Returns undefined if there is no such match. */
export async function readClock(
  redis: Redis,
  matchId: string,
): Promise<{ nowMs: number; clock?: Clock; checkpoint?: Checkpoint } | undefined> {
  const scriptKeys = [keys.match(matchId), keys.state(matchId)];
  const reply = await clockScript.run(redis, scriptKeys, [CLOCK_FIELD, CHECKPOINT_FIELD]);
  if (!reply) return undefined;
  const [nowMs, clock, checkpoint] = reply as [number, string | null, string | null];
  return {
    nowMs,
    clock: parseClock(clock),
    checkpoint: checkpoint ? checkpointSchema.parse(JSON.parse(checkpoint)) : undefined,
  };
}

function parseClock(text: string | null | undefined): Clock | undefined {
  return text ? clockSchema.parse(JSON.parse(text)) : undefined;
}
