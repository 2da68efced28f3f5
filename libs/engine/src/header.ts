import { bytesToHex, randomBytes } from '@noble/hashes/utils';
import { InputError } from './errors';
import type { Game, Plan } from './game';
import type { Header } from './log';

/** What makes one match of a plan differ from the next. */
export interface MatchIdentity {
  matchId: string;
  seed: string;
  /** By seat, repeated round the table. They outrank the plan's and the game's. */
  strategies?: readonly string[];
}

/** Fixes a new match: its id, its seed, and a strategy for each seat. */
export function headerFor(
  { rules, defaultStrategies }: Game,
  plan: Plan,
  { matchId, seed, strategies: chosen }: MatchIdentity,
): Header {
  if (chosen && chosen.length > plan.names.length)
    throw new InputError(
      `--strategy names ${chosen.length} strategies, for a match of ${plan.names.length}`,
    );
  const strategies = chosen ?? plan.strategies ?? defaultStrategies;
  const seats = plan.names.map((name, seat) => ({
    name,
    strategy: strategies[seat % strategies.length]!,
  }));
  return {
    matchId,
    game: rules.name,
    gameVersion: rules.version,
    seed,
    seats,
    config: plan.config,
  };
}

/** A new match's id, which sorts by time within its game, and a seed of 128 bits. The caller gives the time. */
export function newMatchIdentity({ rules }: Game, isoTime: string): MatchIdentity {
  const time = isoTime.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return {
    matchId: `${rules.name}-${time}-${bytesToHex(randomBytes(4))}`,
    seed: bytesToHex(randomBytes(16)),
  };
}
