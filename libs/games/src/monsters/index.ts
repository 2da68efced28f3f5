import { defineGame } from '@cairn/engine';
import { freeRunning } from './free-running';
import { input, options } from './input';
import { overview } from './overview';
import { nextAction, rules, type Monsters } from './rules';
import { files, text } from './text';

export const monsters = defineGame<Monsters>({
  ...rules,
  description: 'monsters roam a map, and two that meet destroy each other and the city',
  // There is nothing to choose, since the rules draw every landing and road.
  strategies: { roam: (view) => ({ action: nextAction(view)! }) },
  defaultStrategies: ['roam'],
  options,
  input,
  overview,
  text,
  files,
  freeRunning,
});
