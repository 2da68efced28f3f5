import {
  askUntilValid,
  counted,
  defaultNames,
  grouped,
  InputError,
  MAX_SEATS,
  wholeNumber,
  type Host,
  type PartOf,
} from '@cairn/engine';
import { readBag, readBags } from './bag-file';
import { BLACK_BAGS, HAND_SIZE, isWinnable } from './bags';
import type { Pebbles } from './rules';

/** A bag needs a hand for each player and one pebble more, so that a pair of bags never runs empty. */
const PEBBLES_PER_PLAYER = HAND_SIZE + 1;
const PLAYERS_QUESTION = 'How many players?';
const UNWINNABLE = 'no ten pebbles weigh 100 in these three bags, so nobody could win';

type Options = { players?: number; bags?: string[]; maxTurns: number };

export const options: PartOf<Pebbles, 'options'> = {
  players: {
    type: 'integer',
    description: 'the number of players',
    minimum: 1,
    maximum: MAX_SEATS,
    helpNote: 'asked for if missing',
  },
  bags: {
    type: 'files',
    description: 'the files of X, Y and Z',
    count: BLACK_BAGS.length,
    helpNote: 'asked for if missing',
  },
  maxTurns: {
    type: 'integer',
    description: 'stop after this many turns in all; 0 for no limit',
    maximum: 1_000_000_000_000,
    default: 1_000_000,
  },
};

/** Takes what the options give, and asks for the rest. */
export const input: PartOf<Pebbles, 'input'> = {
  example: () => ({
    options: { players: 4, bags: Array(3).fill('1-to-100.csv') },
    files: { '1-to-100.csv': Array.from({ length: 100 }, (_, at) => at + 1).join() },
  }),

  async plan(values, host) {
    const { bags: paths, maxTurns } = values as Options;
    let { players } = values as Options;
    let bags: number[][];

    if (paths) {
      bags = readBags(paths, (path) => checkSize(path, readBag(path, host), players ?? 1));
      if (!isWinnable(bags))
        throw new InputError(`${[...new Set(paths)].join(', ')}: ${UNWINNABLE}`);
      players ??= await askUntilValid(host, PLAYERS_QUESTION, (answer) => {
        const count = readPlayers(answer);
        paths.forEach((path, at) => checkSize(path, bags[at]!, count));
        return count;
      });
    } else {
      players ??= await askUntilValid(host, PLAYERS_QUESTION, readPlayers);
      bags = await askForBags(players, host);
    }
    const [x = [], y = [], z = []] = bags;
    return { config: { bags: [x, y, z], maxTurns }, names: defaultNames(players) };
  },
};

function readPlayers(text: string): number {
  return wholeNumber(text, 'the number of players', 1, MAX_SEATS);
}

function checkSize(path: string, bag: number[], players: number): number[] {
  const needed = players * PEBBLES_PER_PLAYER;
  if (bag.length >= needed) return bag;
  throw new InputError(
    `${path}: too few pebbles: it has ${grouped(bag.length)} and needs ${grouped(needed)} ` +
      `for ${counted(players, 'player')} (${PEBBLES_PER_PLAYER} each)`,
  );
}

async function askForBags(players: number, host: Host): Promise<number[][]> {
  for (;;) {
    const bags: number[][] = [];
    for (const name of BLACK_BAGS) {
      const bag = await askUntilValid(host, `Which file holds bag ${name}?`, (answer) => {
        const path = answer.replace(/^(["'])(.*)\1$/, '$2').trim();
        if (path === '') throw new InputError('type the path of a file of weights');
        return checkSize(path, readBag(path, host), players);
      });
      bags.push(bag);
    }
    if (isWinnable(bags)) return bags;
    host.warn(`${UNWINNABLE}; choose the three files again`);
  }
}
