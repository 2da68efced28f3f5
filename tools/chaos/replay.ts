import { BreachError, Match } from '@cairn/engine';
import { listMatches, readHeader, readLog, type Redis } from '@cairn/store';
import { gameNamed } from './games';

/** Replays every match through its game's rules, as `cairn verify` would. Unlike the checker, this does share the referee's code. */
export async function replayAll(redis: Redis): Promise<string[]> {
  const findings: string[] = [];
  for (const { matchId, game } of await listMatches(redis)) {
    try {
      const match = new Match(gameNamed(game), (await readHeader(redis, matchId))!);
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
