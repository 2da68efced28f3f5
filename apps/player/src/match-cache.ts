import type { Game, Strategy } from '@cairn/engine';
import type { MatchInfo, Job } from '@cairn/protocol';
import { gameToRun, type Context } from '@cairn/service';
import { readMatchInfo } from '@cairn/store';
import { setMaxListeners } from 'node:events';

/** This is longer than any stint. Entries expire only when a stop event was missed. */
const FORGET_AFTER_MS = 120_000;

export interface CachedMatch {
  matchInfo: MatchInfo;
  /** Undefined if this service cannot run the match's game. */
  game: Game | undefined;
  /** Aborted by the match's stop event, or when this service is asked to stop. */
  cancelled: AbortSignal;
  stopped: boolean;
}

/** A job, with everything that is needed to play its seat. */
export interface SeatJob extends Job, Pick<CachedMatch, 'matchInfo' | 'cancelled'> {
  game: Game;
  strategy: Strategy;
}

interface CacheEntry {
  match: Promise<CachedMatch | undefined>;
  cancel: AbortController;
  forget: NodeJS.Timeout;
}

/** Caches the matches in which this process recently had a job, so that each is read from Redis once. */
export class MatchCache {
  private readonly entries = new Map<string, CacheEntry>();

  constructor(private readonly context: Pick<Context, 'games' | 'redis' | 'stopping'>) {
    context.stopping.addEventListener('abort', () =>
      this.entries.forEach(({ cancel }) => cancel.abort()),
    );
  }

  /** Undefined if there is no such match. */
  get(matchId: string): Promise<CachedMatch | undefined> {
    const entry = this.entries.get(matchId) ?? this.open(matchId);
    entry.forget.refresh();
    return entry.match;
  }

  /** Cancels this process's stints in a match. Returns whether the match was cached. */
  stop(matchId: string): boolean {
    this.entries.get(matchId)?.cancel.abort('stopped');
    return this.forget(matchId);
  }

  private open(matchId: string): CacheEntry {
    const cancel = new AbortController();
    setMaxListeners(0, cancel.signal);
    if (this.context.stopping.aborted) cancel.abort();
    const match = this.read(matchId, cancel.signal);
    // A game that is missing now may be available at the next job.
    const forget = (): unknown => this.forget(matchId);
    match.then((read) => read && !read.game && forget(), forget);
    const entry = {
      match,
      cancel,
      forget: setTimeout(forget, FORGET_AFTER_MS),
    };
    this.entries.set(matchId, entry);
    return entry;
  }

  private forget(matchId: string): boolean {
    clearTimeout(this.entries.get(matchId)?.forget);
    return this.entries.delete(matchId);
  }

  private async read(matchId: string, cancelled: AbortSignal): Promise<CachedMatch | undefined> {
    const matchInfo = await readMatchInfo(this.context.redis, matchId);
    return (
      matchInfo && {
        matchInfo,
        game: await gameToRun(this.context, 'player', matchInfo),
        cancelled,
        get stopped() {
          return cancelled.reason === 'stopped';
        },
      }
    );
  }
}
