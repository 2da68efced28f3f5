import { headerFor, newMatchIdentity, type Game, type Header, type Plan } from '@cairn/engine';
import { botSeats } from './bots/match-bots';

/** What a user may choose for a match, besides the game's own options. */
export interface MatchSettings {
  seed?: string;
  /** By seat, repeated round the table. */
  strategies?: readonly string[];
  moveTimeoutMs: number;
}

/** Builds the header of a match with a new id. The seed is the user's, or else the plan's, or else random. */
export function newHeader(game: Game, plan: Plan, settings: MatchSettings): Header {
  const { matchId, seed: randomSeed } = newMatchIdentity(game, new Date().toISOString());
  const { seed = plan.seed ?? randomSeed, strategies, moveTimeoutMs } = settings;
  const header = headerFor(game, plan, { matchId, seed, strategies });
  return botSeats(header).length > 0 ? { ...header, moveTimeoutMs } : header;
}
