import type { Game, Strategy } from '@cairn/engine';
import { command } from './command';
import { overview } from './overview';
import { report } from './report';
import { rules, type Monsters } from './rules';
import { shared } from './shared';

/** There is nothing to choose: the rules draw every landing and road. */
const roam: Strategy<Monsters> = (view) => ({ action: rules.defaultAction(view)! });

export const monsters: Game<Monsters> = {
  rules,
  strategies: new Map([['roam', roam]]),
  defaultStrategies: ['roam'],
  isAutomatic: true,
  shared,
  command,
  report,
  overview,
};
