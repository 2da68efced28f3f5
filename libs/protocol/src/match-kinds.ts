import type { MatchSummary } from './gateway';

export type MatchKind = MatchSummary['kind'];

/** How a match is treated because of its kind, whatever its game. */
export interface KindPolicy {
  /** What messages call several matches of this kind. */
  plural: string;
  /** Spectators may see hidden state, and read the record, while the match is running. */
  showsSecrets: boolean;
  /** Only its owner and its seats may watch, and only its owner may export. */
  isPrivate: boolean;
  /** Seats get no list of names. */
  hidesNames: boolean;
  /** It appears in a gateway's list of matches. */
  isListed: boolean;
  /** When a seat's connection is ended: after it misses a deadline, or after it leaves or is removed. */
  dismissal: { when: 'late' | 'left'; reason: string };
  /** People who win get a win on the leaderboard. */
  countsWins: boolean;
  /** Which live matches count against `CAIRN_MAX_LIVE_MATCHES` when one is created. */
  countedWith: 'all' | 'same-kind' | 'none';
  /** The referee stops it if its log is long and Redis is short of memory. */
  stopsWhenMemoryIsShort: boolean;
}

const plain: KindPolicy = {
  plural: 'matches',
  showsSecrets: false,
  isPrivate: false,
  hidesNames: false,
  isListed: true,
  dismissal: {
    when: 'late',
    reason:
      'you had not moved by the deadline, so you are out of this game; your ticket is still good',
  },
  countsWins: false,
  countedWith: 'all',
  stopsWhenMemoryIsShort: true,
};

export const MATCH_KINDS: Record<MatchKind, KindPolicy> = {
  plain,
  open: { ...plain, showsSecrets: true },
  table: { ...plain, plural: 'tables', countsWins: true, countedWith: 'none' },
  class: {
    ...plain,
    plural: 'classes',
    isPrivate: true,
    hidesNames: true,
    dismissal: { when: 'left', reason: 'you are no longer in this class' },
    countedWith: 'same-kind',
    stopsWhenMemoryIsShort: false,
  },
  group: { ...plain, plural: 'groups', isPrivate: true, isListed: false, countedWith: 'same-kind' },
};
