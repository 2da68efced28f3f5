import { wholeNumber, type Game } from '@cairn/engine';
import { command } from './command';
import { report } from './report';
import { MAX_PICK } from './round';
import { rules } from './rules';
import { strategies } from './strategies';
import type { TwoThirds } from './types';

const DEFAULT_CLASS_ROUNDS = 3;

export const twoThirds: Game<TwoThirds> = {
  rules,
  strategies,
  defaultStrategies: ['crowd'],
  command,
  report,
  lines: {
    question: ({ round, zeroRule }) =>
      `Round ${round}: pick a whole number from 0 to ${MAX_PICK}${zeroRule ? '; with two players, 0 loses to any other' : ''}`,
    progress: ({ open, picked, table }) =>
      open && picked ? `${picked} of ${table?.playing.length} have picked` : undefined,
    readAction: (text) => ({ pick: wholeNumber(text, 'a pick', 0, MAX_PICK) }),
  },
  forClass: (config) => ({
    ...config,
    rounds: config.rounds ?? DEFAULT_CLASS_ROUNDS,
    isClass: true,
  }),
};
