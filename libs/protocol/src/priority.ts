import { PERSON } from '@cairn/engine';

/** Services do the work of `people` matches before the work of `bots` matches. */
export type Priority = 'people' | 'bots';

const LARGE_MATCH_BYTES = 1024 * 1024;
const MOST_BOTS_BESIDE_PEOPLE = 16;

export interface MatchSize {
  /** By seat. A class starts with none. */
  strategies: readonly string[];
  bytes?: number;
}

/** Whether a match takes more than 1 MiB of Redis's memory at its start. */
export function isLarge({ bytes = 0 }: Pick<MatchSize, 'bytes'>): boolean {
  return bytes > LARGE_MATCH_BYTES;
}

/**
 * A class, or a table with a person, has the priority `people`. A table that is large or has many
 * bots does not. Otherwise anybody could move heavy work ahead of a class by taking one seat in it.
 */
export function priorityOf({ strategies, bytes }: MatchSize): Priority {
  const bots = strategies.filter((strategy) => strategy !== PERSON).length;
  const isBotsOnly = bots > 0 && bots === strategies.length;
  return isBotsOnly || bots > MOST_BOTS_BESIDE_PEOPLE || isLarge({ bytes }) ? 'bots' : 'people';
}
