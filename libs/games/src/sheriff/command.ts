import { defaultNames, InputError, wholeNumber, type Command, type Plan } from '@cairn/engine';
import { readGame } from './game-file';
import { MAX_ROUNDS, rules, type Sheriff } from './rules';

const DEFAULT_PLAYERS = 4;

type Options = { file?: string; players?: string; rounds?: string };

/** `cairn play sheriff`: a game from a file, or on a deck from the seed. */
export const command: Command<Sheriff> = {
  description: 'Sheriff of Nottingham: bring goods to market past the sheriff, honestly or not',
  parameters: [
    {
      syntax: '[file]',
      description: "a game in the course's format; without one, the deck comes from the seed",
    },
    {
      syntax: '--players <n>',
      description: `with no file: 2 to 7 players (default: ${DEFAULT_PLAYERS})`,
    },
    { syntax: '--rounds <n>', description: `with no file: 1 to 5 rounds (default: ${MAX_ROUNDS})` },
  ],

  async plan(given, host) {
    const { file, players, rounds } = given as Options;
    if (file !== undefined) {
      if (players === undefined && rounds === undefined) return withShuffling(readGame(file, host));
      throw new InputError(
        `${file} fixes the players and the rounds; leave out the file, or --players and --rounds`,
      );
    }
    const { min, max } = rules.seats;
    return {
      config: { rounds: wholeNumber(rounds ?? `${MAX_ROUNDS}`, '--rounds', 1, MAX_ROUNDS) },
      names: defaultNames(wholeNumber(players ?? `${DEFAULT_PLAYERS}`, '--players', min, max)),
    };
  },
};

function withShuffling(plan: Plan<Sheriff>): Plan<Sheriff> {
  const { config } = plan;
  return { ...plan, shuffled: (random) => ({ ...config, deck: random.shuffled(config.deck!) }) };
}
