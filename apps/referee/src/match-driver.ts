import type { Game, Match, Seat } from '@cairn/engine';
import type { MatchInfo, Job, Priority } from '@cairn/protocol';
import type { Context, Executor } from '@cairn/service';
import { readLog, type LogPage, type QueueName } from '@cairn/store';

/** A match that this referee leasedMatches the lease on. */
export interface DriverContext {
  context: Context;
  game: Game;
  match: Match;
  matchInfo: MatchInfo;
  priority: Priority;
  /** The connection and the time slices for this match's priority. */
  executor: Executor;
  lease: string;
  /** Aborted when the lease is lost, or the service stops. */
  released: AbortSignal;
  /** How many matches this referee leasedMatches. */
  countHeld(): number;
}

/** What a referee does for a match: following a free-running one, or conducting a phased one. */
export interface MatchDriver {
  queue: QueueName;
  /** The jobs that should be in the queue now. */
  jobs(): Job[];
  /** Resolves to true when the rules have ended the match, and to false if it is no longer ours. */
  run(): Promise<boolean>;
  /** Says that an answer has come into the match's inbox. */
  onInboxMessage?(): void;
}

/** Whether a player service moves for a seat. If not, a person or somebody's bot does. */
export function isBuiltIn({ game, matchInfo }: DriverContext, seat: Seat): boolean {
  return game.strategies.has(matchInfo.strategies[seat] ?? '');
}

/** Replays the next page of a log into its match, unless the match has its result already. */
export async function replayPage({
  context,
  executor,
  match,
}: DriverContext): Promise<LogPage | undefined> {
  const page = await readLog(executor.redis, match.header.matchId, match.length);
  if (page.entries.at(-1)?.kind === 'end') return undefined;
  await executor.slices.each(page.entries, (entry) => match.replay(entry));
  context.metrics.turns += page.entries.length;
  return page;
}

/** As `replayPage`, for a log that may be far ahead of the match. Only a few matches catch up at once. */
export function replayBacklogPage(held: DriverContext): Promise<LogPage | undefined> {
  return held.executor.limitReads(() => (held.released.aborted ? undefined : replayPage(held)));
}
