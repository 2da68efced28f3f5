import {
  DEFAULT_MOVE_TIMEOUT_MS,
  MAX_MOVE_TIMEOUT_MS,
  readStrategy,
  splitStrategies,
} from '@cairn/arena';
import {
  InputError,
  MAX_SEED_LENGTH,
  wholeNumber,
  type Game,
  type OptionValues,
} from '@cairn/engine';

export const DEFAULT_WORKERS = 2;
export const MAX_WORKERS = 64;
const MAX_PACE_MS = 60_000;

type Flags = Partial<
  Record<'pace' | 'moveTimeout' | 'seed' | 'out' | 'workers' | 'redis' | 'server' | 'token', string>
> &
  Partial<Record<'json' | 'local', boolean>> & { strategy?: string[] };

/** The options of `cairn play` that every game shares. */
export interface PlayOptions extends Pick<
  Flags,
  'seed' | 'out' | 'redis' | 'server' | 'token' | 'json' | 'local'
> {
  strategies?: string[];
  paceMs: number;
  moveTimeoutMs: number;
  workers: number;
}

/** Parses the shared flags. It runs first, so that a bad flag is reported before any question is asked. */
export function readOptions(
  game: Game,
  values: OptionValues,
  maxSeedLength = MAX_SEED_LENGTH,
): PlayOptions {
  const {
    strategy,
    pace = '0',
    moveTimeout,
    workers,
    seed,
    out,
    redis,
    server,
    token,
    json,
    local,
  } = values as Flags;
  const [target, otherTarget] = Object.entries({ local, redis, server }).flatMap(([name, value]) =>
    value === undefined ? [] : `--${name}`,
  );
  if (otherTarget)
    throw new InputError(`a match is played in one place; leave out ${target} or ${otherTarget}`);
  if (workers !== undefined && target)
    throw new InputError(`--workers starts player processes, and ${target} starts none`);
  if (seed !== undefined && seed.length > maxSeedLength) {
    throw new InputError(`--seed may have at most ${maxSeedLength} characters`);
  }
  if (out === '') throw new InputError('--out needs the path of a folder');
  return {
    strategies: strategy
      ?.flatMap(splitStrategies)
      .map((name) => readStrategy(game, name, '--strategy')),
    moveTimeoutMs: readMoveTimeout(moveTimeout),
    paceMs: wholeNumber(pace, '--pace', 0, MAX_PACE_MS),
    workers:
      workers === undefined ? DEFAULT_WORKERS : wholeNumber(workers, '--workers', 1, MAX_WORKERS),
    ...{ seed, out, redis, server, token, json, local },
  };
}

export function readMoveTimeout(typed = `${DEFAULT_MOVE_TIMEOUT_MS}`): number {
  return wholeNumber(typed, '--move-timeout', 1, MAX_MOVE_TIMEOUT_MS);
}
