import { BreachError, type Entry, type Match } from '@cairn/engine';
import { pause } from '@cairn/service';
import type { Steps } from '../recording';
import type { DeploymentClient } from './client';

const CHECK_AFTER_IDLE_MS = 2000;

/** Reads a match's log from the start as it grows, and replays it into `match`. */
export async function* followLog(client: DeploymentClient, match: Match): Steps {
  const { matchId } = match.header;
  let isLegal = true;

  // The referee fails a match whose log breaks the rules. Its record is still written to the end.
  function replay(entry: Entry): unknown[] {
    try {
      return isLegal ? match.replay(entry) : [];
    } catch (error) {
      if (!(error instanceof BreachError)) throw error;
      isLegal = false;
      return [];
    }
  }

  for (let length = 0, idleMs = 0; ;) {
    const isIdle = idleMs > CHECK_AFTER_IDLE_MS;
    const hasEnded = isIdle && (await client.match(matchId))?.status !== 'running';
    const { entries, more } = await client.log(matchId, length);
    idleMs = entries.length > 0 || isIdle ? 0 : idleMs + client.pollEveryMs;
    length += entries.length;
    const steps = entries.map((entry) => ({ entry, events: replay(entry) }));
    const last = entries.at(-1);
    // Two things show that the log was rolled back: a normal result after entries that seemed
    // illegal, and an ended match that has no more entries although its result has not been read.
    const endsNormally = last?.kind === 'end' && !['failed', 'stopped'].includes(last.status);
    if ((endsNormally && !isLegal) || (hasEnded && !last))
      throw new Error(
        `Redis has lost moves that this command had read, which can happen in a restore or a failover. The files here are incomplete; cairn export ${matchId} writes the match as Redis has it`,
      );
    yield steps;
    if (!more) await pause(client.pollEveryMs);
  }
}

/** Reads the log of a match that has ended, a page at a time. */
export async function* readWholeLog(
  client: DeploymentClient,
  matchId: string,
): AsyncIterable<Entry[]> {
  for (let length = 0, more = true; more;) {
    const page = await client.log(matchId, length);
    length += page.entries.length;
    more = page.more;
    yield page.entries;
  }
}
