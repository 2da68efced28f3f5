import { MATCH_KINDS, type MatchSummary } from '@cairn/protocol';
import type { Redis } from './connection';
import { keys } from './keys';
import { readSummaries } from './matches';

/** One call reads no more summaries than this, even if its page is then not full. */
const MAX_READS = 1000;

export interface PageRequest {
  /** The size of the page. */
  latest: number;
  /** How many of the newest ids in the index to pass over. */
  skip: number;
  /** Lists only such matches, and only if anybody may watch them. */
  only?: 'live' | 'finished';
}

/** A page of the latest matches, oldest first. `older` is the `skip` of the next page, if there may be one. */
export async function readMatchPage(
  redis: Redis,
  { latest, skip, only }: PageRequest,
): Promise<{ matches: MatchSummary[]; older?: number }> {
  const index = only === 'live' ? keys.liveMatches : keys.allMatches;
  const isWanted = ({ kind, status }: MatchSummary): boolean =>
    MATCH_KINDS[kind].isListed &&
    (!only || (!MATCH_KINDS[kind].isPrivate && (status === 'running') === (only === 'live')));
  const total = await redis.zcard(index);
  const matches: MatchSummary[] = [];
  let next = skip;
  while (next < Math.min(total, skip + MAX_READS) && matches.length < latest) {
    const size = Math.min(latest - matches.length, skip + MAX_READS - next);
    const ids = await redis.zrevrange(index, next, next + size - 1);
    matches.push(...(await readSummaries(redis, ids)).filter(isWanted));
    next += size;
  }
  return { matches: matches.reverse(), older: next < total ? next : undefined };
}
