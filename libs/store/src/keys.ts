import type { Seat } from '@cairn/engine';

/** All of a match's keys share one hash tag, so one script may touch any of them. */
const ofMatch = (name: string) => (matchId: string) => `cairn:{${matchId}}:${name}`;

export const keys = {
  /** Hash: game, status, log length, turns, and the generator's state. */
  match: ofMatch('match'),
  /** String: the record's header. */
  header: ofMatch('header'),
  /** String: what player services are told. */
  briefing: ofMatch('briefing'),
  /** Hash: each seat's turn or ask, its strategy's memory, and a free-running game's shared state. */
  state: ofMatch('state'),
  /** Stream: batches of entries. A batch's id is the log's length with it, as `LENGTH-0`. */
  log: ofMatch('log'),
  /** Stream: answers in a phased game that the referee has not yet dealt with. */
  inbox: ofMatch('inbox'),
  /** Set: the player processes that committed a move. */
  workers: ofMatch('workers'),
  refereeLease: ofMatch('lease:referee'),
  seatLease: (matchId: string, seat: Seat): string => `cairn:{${matchId}}:lease:${seat}`,
  /** Sorted sets of match ids by time of creation. */
  allMatches: 'cairn:{index}:all',
  liveMatches: 'cairn:{index}:live',
  /** Hash: each service's announcement, with the time at which it lapses. */
  services: 'cairn:{index}:services',
};

export const channels = {
  stop: ofMatch('stop'),
  answered: ofMatch('answered'),
  created: ofMatch('created'),
};

/** The keys that hold a match, in the order that the scripts expect. */
export function matchKeys(matchId: string): string[] {
  const { match, state, log, workers, header, briefing, inbox } = keys;
  return [match, state, log, workers, header, briefing, inbox].map((key) => key(matchId));
}

export const QUEUE_PREFIX = 'cairn:{queues}';
