import { foldName } from '@cairn/engine';
import type { Redis } from './connection';
import { keys } from './keys';
import retireLua from './lua/retire.lua';
import { Script } from './script';

const retireScript = new Script(retireLua);

/** Redis sorts equal scores by member, so the folded name comes first. No name contains a tab. */
const memberOf = (name: string): string => `${foldName(name)}\t${name}`;

/** Takes a match off the live list and, if it was on it, gives each of the winners a win. */
export async function retire(redis: Redis, matchId: string, winners: string[]): Promise<void> {
  const args = [matchId, ...winners.map(memberOf)];
  await retireScript.run(redis, [keys.liveMatches, keys.leaderboard], args);
}

/** Returns the top players, ordered by wins and then by name. */
export async function readLeaderboard(
  redis: Redis,
  top: number,
): Promise<{ name: string; wins: number }[]> {
  const flat = await redis.zrange(keys.leaderboard, 0, String(top - 1), 'WITHSCORES');
  return flat.flatMap((member, at) =>
    at % 2 === 0 ? { name: member.split('\t')[1]!, wins: -Number(flat[at + 1]) } : [],
  );
}

export async function hasWon(redis: Redis, name: string): Promise<boolean> {
  return (await redis.zscore(keys.leaderboard, memberOf(name))) !== null;
}
