import type { Game } from '@cairn/engine';
import { overview } from './overview';
import { report } from './report';
import type { Colors } from './rules';
import { readStart } from './start-file';
import { playable } from './strategies';

export const colors: Game<Colors> = {
  ...playable,
  defaultStrategies: ['best'],
  command: {
    description: 'a card game in which one suit, the colour, counts twice',
    parameters: [
      { syntax: '[file]', description: 'the decks and the players (default: start.txt)' },
    ],
    example: () => ({
      given: {},
      files: {
        'start.txt':
          'Number of Decks, Player count, Player names\n1, 4, North, East, South, West\n',
      },
    }),
    plan: async ({ file = 'start.txt' }, host) => readStart(String(file), host),
  },
  report,
  overview,
};
