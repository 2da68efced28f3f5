import { BreachError, Match } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { listMatches, readHeader, readLog, type Redis } from '@cairn/store';

/** Replays every match through its game's rules, as `cairn verify` would. Unlike the checker, this does share the referee's code. */
export async function replayAll(redis: Redis): Promise<string[]> {
  const findings: string[] = [];
  for (const { matchId, game, gameVersion } of await listMatches(redis)) {
    try {
      const match = new Match(findGame(game, gameVersion)!, (await readHeader(redis, matchId))!);
      for (let more = true; more && !match.end;) {
        const page = await readLog(redis, matchId, match.length);
        for (const entry of page.entries) match.replay(entry);
        more = page.more;
      }
    } catch (error) {
      if (!(error instanceof BreachError)) throw error;
      findings.push(`DOES_NOT_VERIFY: ${matchId}: ${error.rule}: ${error.message}`);
    }
  }
  return findings;
}
