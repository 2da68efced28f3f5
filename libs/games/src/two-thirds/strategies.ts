import type { RandomSource, StrategyOf } from '@cairn/engine';
import { MAX_PICK } from './round';
import type { TwoThirds, View } from './types';

/** Past level 13, every level picks 0. */
const LEVELS = 20;
/** The mean number of steps that people think ahead, as Camerer, Ho and Chong measured it. */
const MEAN_LEVEL = 1.5;

const anyPick = (random: RandomSource): number => random.below(MAX_PICK + 1);

function levelPick({ tallies }: View, level: number): number {
  const average = tallies.at(-1)?.average ?? MAX_PICK / 2;
  return Math.round((average * 2 ** level) / 3 ** level);
}

/** A draw from the Poisson distribution, by inversion. */
function drawLevel(random: RandomSource): number {
  let left = random.below(2 ** 32) / 2 ** 32;
  let level = 0;
  for (
    let chance = Math.exp(-MEAN_LEVEL);
    left >= chance && level < LEVELS;
    chance *= MEAN_LEVEL / ++level
  )
    left -= chance;
  return level;
}

const crowd: StrategyOf<TwoThirds, number> = (view, memory, random) => {
  const level = memory ?? drawLevel(random);
  return {
    action: { pick: level === 0 ? anyPick(random) : levelPick(view, level) },
    memory: level,
  };
};

export const strategies: Record<string, StrategyOf<TwoThirds>> = {
  crowd,
  nash: ({ zeroRule }) => ({ action: { pick: zeroRule ? 1 : 0 } }),
  random: (_view, _memory, random) => ({ action: { pick: anyPick(random) } }),
};
for (let level = 1; level <= LEVELS; level++)
  strategies[`level-${level}`] = (view) => ({ action: { pick: levelPick(view, level) } });
