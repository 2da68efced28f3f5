import { bytesToHex, randomBytes } from '@noble/hashes/utils';
import { InputError } from './errors';
import type { Plan } from './definition-io';
import type { Game } from './game';
import type { Header } from './log';

/** What distinguishes one match of a plan from another. */
export interface MatchIdentity {
  matchId: string;
  seed: string;
  /** By seat, repeated round the table. They override those of the plan and of the game. */
  strategies?: readonly string[];
}

/** Builds the header of a new match, with a strategy for each seat. */
export function headerFor(
  { name: game, version, codeHash, defaultStrategies }: Game,
  plan: Plan,
  { matchId, seed, strategies: chosen }: MatchIdentity,
): Header {
  if (chosen && chosen.length > plan.names.length) {
    const maximum = plan.names.length;
    const problem = `must name at most ${maximum}, one for each seat, not ${chosen.length}`;
    throw new InputError(
      `--strategy names ${chosen.length} strategies, for a match of ${maximum}`,
      {
        detail: { field: 'strategies', problem, maximum },
      },
    );
  }
  const strategies = chosen ?? plan.strategies ?? defaultStrategies;
  const seats = plan.names.map((name, seat) => ({
    name,
    strategy: strategies[seat % strategies.length]!,
  }));
  return {
    matchId,
    game,
    gameVersion: version,
    codeHash,
    seed,
    seats,
    config: plan.config,
  };
}

/** A new match's id, which sorts by time within its game, and a seed of 128 bits. The caller gives the time. */
export function newMatchIdentity({ name }: Game, isoTime: string): MatchIdentity {
  const time = isoTime.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return {
    matchId: `${name}-${time}-${bytesToHex(randomBytes(4))}`,
    seed: bytesToHex(randomBytes(16)),
  };
}
