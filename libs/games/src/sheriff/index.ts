import type { Game } from '@cairn/engine';
import { command } from './command';
import { playable } from './strategies';
import { overview } from './overview';
import { report } from './report';
import type { Sheriff } from './rules';

export const sheriff: Game<Sheriff> = {
  ...playable,
  defaultStrategies: ['basic', 'greedy', 'bribed'],
  command,
  report,
  overview,
};
