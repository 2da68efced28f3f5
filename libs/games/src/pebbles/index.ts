import { defineGame } from '@cairn/engine';
import { freeRunning } from './free-running';
import { input, options } from './input';
import { overview } from './overview';
import { rules, type Pebbles } from './rules';
import { strategies } from './strategies';
import { files, text } from './text';
import { transcripts } from './transcripts';

export const pebbles = defineGame<Pebbles>({
  ...rules,
  description: 'race to hold ten pebbles that weigh exactly 100',
  strategies,
  defaultStrategies: ['odds'],
  options,
  input,
  overview,
  text,
  files: { ...files, transcripts },
  freeRunning,
});
