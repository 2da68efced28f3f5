import { defaultNames, type PartOf } from '@cairn/engine';
import { readGame } from './game-file';
import { MAX_ROUNDS, rules, type Sheriff } from './rules';

export const options: PartOf<Sheriff, 'options'> = {
  file: {
    type: 'file',
    description: "a game in the course's format; without one, the deck comes from the seed",
    positional: true,
    excludes: ['players', 'rounds'],
  },
  players: {
    type: 'integer',
    description: 'with no file: 2 to 7 players',
    minimum: rules.seats.min,
    maximum: rules.seats.max,
    default: 4,
  },
  rounds: {
    type: 'integer',
    description: 'with no file: 1 to 5 rounds',
    minimum: 1,
    maximum: MAX_ROUNDS,
    default: MAX_ROUNDS,
  },
};

/** Plans the game in a file, or else one whose deck is drawn from the seed. */
export const input: PartOf<Sheriff, 'input'> = {
  plan(values, host) {
    const { file, players, rounds } = values as { file?: string; players: number; rounds: number };
    if (file === undefined) return { config: { rounds }, names: defaultNames(players) };
    const plan = readGame(file, host);
    const { config } = plan;
    return { ...plan, shuffled: (random) => ({ ...config, deck: random.shuffled(config.deck!) }) };
  },
};
