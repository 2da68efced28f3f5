import { defineGame } from '@cairn/engine';
import { input, options } from './input';
import { rules } from './rules';
import { strategies } from './strategies';
import { files, text } from './text';
import type { TwoThirds } from './types';

export const twoThirds = defineGame<TwoThirds>({
  ...rules,
  description: 'pick the number nearest to two thirds of the average',
  strategies,
  defaultStrategies: ['crowd'],
  options,
  input,
  text,
  files,
});
