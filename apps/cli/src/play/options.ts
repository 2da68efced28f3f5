import {
  InputError,
  MAX_SEED_LENGTH,
  strategyNamed,
  wholeNumber,
  type Game,
  type Given,
  type Header,
  type Plan,
} from '@cairn/engine';
import { randomBytes } from 'node:crypto';

const DEFAULT_WORKERS = 2;
const MAX_WORKERS = 64;
const MAX_PACE_MS = 60_000;

type Typed = Partial<Record<'pace' | 'seed' | 'out' | 'workers' | 'redis', string>> &
  Partial<Record<'json' | 'local', boolean>> & { strategy?: string[] };

/** The options of `cairn play` that every game shares. */
export interface PlayOptions extends Pick<Typed, 'seed' | 'out' | 'redis' | 'json' | 'local'> {
  strategies?: string[];
  paceMs: number;
  workers: number;
}

/** Checks the shared options, before the user is asked anything. */
export function readOptions(game: Game, given: Given): PlayOptions {
  const { strategy, pace = '0', workers, seed, out, redis, json, local } = given as Typed;
  if (local && redis !== undefined)
    throw new InputError('--local uses no Redis; leave out --local or --redis');
  if (workers !== undefined && (local || redis !== undefined)) {
    throw new InputError(
      `--workers starts player processes, and ${local ? '--local' : '--redis'} starts none`,
    );
  }
  if (seed !== undefined && seed.length > MAX_SEED_LENGTH) {
    throw new InputError(`--seed may have at most ${MAX_SEED_LENGTH} characters`);
  }
  if (out === '') throw new InputError('--out needs the path of a folder');
  return {
    strategies: strategy
      ?.flatMap((list) => list.split(','))
      .map((name) => strategyNamed(game, name, '--strategy')),
    paceMs: wholeNumber(pace, '--pace', 0, MAX_PACE_MS),
    workers:
      workers === undefined ? DEFAULT_WORKERS : wholeNumber(workers, '--workers', 1, MAX_WORKERS),
    ...{ seed, out, redis, json, local },
  };
}

/** Fixes a new match: its id, its seed, and a strategy for each seat. */
export function headerFor(
  { rules, defaultStrategies }: Game,
  plan: Plan,
  options: PlayOptions,
): Header {
  const seed = options.seed ?? plan.seed ?? randomBytes(16).toString('hex');
  const strategies = options.strategies ?? plan.strategies ?? defaultStrategies;
  if (options.strategies && strategies.length > plan.names.length) {
    throw new InputError(
      `--strategy names ${strategies.length} strategies, for a match of ${plan.names.length}`,
    );
  }
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return {
    matchId: `${rules.name}-${time}-${randomBytes(4).toString('hex')}`,
    game: rules.name,
    gameVersion: rules.version,
    seed,
    seats: plan.names.map((name, seat) => ({
      name,
      strategy: strategies[seat % strategies.length]!,
    })),
    config: plan.config,
  };
}
