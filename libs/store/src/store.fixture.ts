import { defaultNames, type Entry, type Header } from '@cairn/engine';
import type { Redis } from './connection';
import { randomUUID } from 'node:crypto';
import { readLog } from './log';

export interface Setting {
  players?: number;
  bags?: number[][];
  maxTurns?: number;
  seed?: string;
}

/** Nobody can win with these. */
export const HEAVY = Array.from({ length: 50 }, (_, at) => 101 + at);

export function pebblesHeader({
  players = 2,
  bags = [HEAVY, HEAVY, HEAVY],
  maxTurns = 0,
  seed = 'seed',
}: Setting = {}): Header {
  const seats = defaultNames(players).map((name) => ({ name, strategy: 'random' }));
  return {
    matchId: randomUUID(),
    game: 'pebbles',
    gameVersion: 1,
    seed,
    seats,
    config: { bags, maxTurns },
  };
}

export async function wholeLog(redis: Redis, matchId: string): Promise<Entry[]> {
  const log: Entry[] = [];
  for (;;) {
    const { entries, more } = await readLog(redis, matchId, log.length);
    log.push(...entries);
    if (!more) return log;
  }
}
