import type { Game, Match } from '@cairn/engine';
import type { Steps } from '../recording';

/** Where a match is played: in this process, or on services. */
export interface Venue {
  /** Plays a new match, and brings `match` along with it. `interrupted` stops the match. */
  play(game: Game, match: Match, paceMs: number, interrupted: AbortSignal): Steps;
  /** How many player processes committed a move. */
  countWorkers(match: Match): Promise<number>;
  close(): Promise<void>;
}
