import type { Act, End, Match } from '@cairn/engine';
import type { Roster } from '@cairn/games';
import type { MatchSummary } from '@cairn/protocol';
import { readClock, readSummary, stopMatch } from '@cairn/store';
import type { ApiContext } from '../api/context';
import { readPages } from '../api/read-pages';
import { Replica } from '../feeds/replica';
import { openRoundOf, type Group } from './groups';

/** How a group's match has ended. */
export interface GroupResult extends Pick<End, 'status' | 'turns' | 'winners'> {
  /** By seat, including the bots. */
  names: readonly string[];
  /** By seat. A match that failed, or that now replays differently, has none. */
  scores?: readonly number[];
}

/**
 * Reads a group's summary, and first stops its match if its round has closed. So a match is stopped
 * even if the gateway that closed the round died before it could do that.
 */
export async function settleGroup(
  { redis, settings }: ApiContext,
  match: Match<Roster>,
  { matchId, round }: Group,
): Promise<MatchSummary | undefined> {
  const summary = await readSummary(redis, matchId);
  if (summary?.status !== 'running' || round === openRoundOf(match)) return summary;
  await stopMatch(redis, matchId, settings.retainMs);
  return readSummary(redis, matchId);
}

/**
 * Replays a group's match that has ended, and gives `onAct` each move. A stopped match has its scores
 * as they stood. In a game without scores, each winner scores 1 and everybody else 0.
 */
export async function readResult(
  { redis, loader }: ApiContext,
  matchId: string,
  onAct?: (act: Act) => void,
): Promise<GroupResult> {
  const loaded = await loader.load(matchId);
  try {
    await loaded.executor.slices.next();
    const replica = new Replica(loaded.game, loaded.header);
    const pages = readPages(loaded, (entry) => {
      replica.add(entry);
      if (entry.kind === 'act') onAct?.(entry);
    });
    while (!(await pages.next()).done);
    // Code that has been edited since the match was played must not give it other scores.
    replica.settle((await readClock(redis, matchId))?.checkpoint);
    const { status, turns, winners } = replica.end!;
    const { names } = replica.match;
    const score = (): readonly number[] =>
      replica.match.scores() ?? names.map((_, seat) => Number(winners.includes(seat)));
    const scores = status === 'failed' ? undefined : replica.unlessBroken(score);
    return { status, turns, winners, names, scores };
  } finally {
    loaded.release();
  }
}
