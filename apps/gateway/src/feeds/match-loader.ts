import type { Game, Header } from '@cairn/engine';
import type { GameReference, GameRegistry } from '@cairn/loader';
import { GatewayError, isLarge, priorityOf, type MatchInfo } from '@cairn/protocol';
import { loadHeader, type Executor, type Executors } from '@cairn/service';
import { readMatchInfo, readSummary, type Redis } from '@cairn/store';
import { ByteBudget } from '../byte-budget';
import { LIMITS } from '../limits';

export async function gameOf(games: GameRegistry, reference: GameReference): Promise<Game> {
  const found = await games.findFresh(reference);
  if (found) return found;
  const { game, gameVersion } = reference;
  throw new GatewayError(
    'UNKNOWN_GAME',
    `this server has not loaded version ${gameVersion} of ${game}; its operator must start it with that game's file`,
  );
}

export interface LoadedHeader {
  game: Game;
  header: Header;
  matchInfo: MatchInfo;
  /** Whether this is a class or a table with people that is still being played. */
  isUrgent: boolean;
  executor: Executor;
  /** Releases the memory that is reserved for this match. Call it once. */
  release(): void;
}

/** Reads the headers of the matches that are watched or downloaded, within a budget of memory. */
export class MatchLoader {
  private readonly budget = new ByteBudget(LIMITS.loadedBytes, 'other large matches');

  constructor(
    private readonly redis: Redis,
    readonly executors: Executors,
    private readonly games: GameRegistry,
  ) {}

  /** `admit` may throw to refuse the match before its header is read. */
  async load(matchId: string, admit?: (isUrgent: boolean) => void): Promise<LoadedHeader> {
    const gone = new GatewayError('NO_SUCH_MATCH', `there is no match ${matchId}`);
    const [matchInfo, summary] = await Promise.all([
      readMatchInfo(this.redis, matchId),
      readSummary(this.redis, matchId),
    ]);
    if (!matchInfo) throw gone;
    const game = await gameOf(this.games, matchInfo);
    const isUrgent = summary?.status === 'running' && priorityOf(matchInfo) === 'people';
    admit?.(isUrgent);

    const release = isLarge(matchInfo) ? this.budget.reserve(matchInfo.bytes!) : () => undefined;
    const executor = this.executors[isUrgent ? 'people' : 'bots'];
    try {
      const header = await loadHeader(executor, matchId);
      if (!header) throw gone;
      return { game, header, matchInfo, isUrgent, executor, release };
    } catch (error) {
      release();
      throw error;
    }
  }
}
