import type { Game } from '@cairn/engine';
import { command } from './command';
import { overview } from './overview';
import { report } from './report';
import { rules, type Pebbles } from './rules';
import { shared } from './shared';
import { strategies } from './strategies';
import { transcripts } from './transcripts';

export const pebbles: Game<Pebbles> = {
  rules,
  strategies,
  defaultStrategies: ['odds'],
  shared,
  command,
  report,
  overview,
  transcripts,
};
