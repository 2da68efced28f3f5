import {
  defaultNames,
  PERSON,
  type Host,
  type Notice,
  type PartOf,
  type Plan,
} from '@cairn/engine';
import { MAX_GUESSES_BYTES, readGuesses, type GuessOptions } from './guesses';
import { MAX_DEADLINE_MS, MAX_PLAYERS, MAX_ROUNDS } from './rules';
import type { TwoThirds } from './types';

type Options = GuessOptions & {
  players: number;
  rounds?: number;
  deadline: number;
  guesses?: string;
};

const FOR_GUESSES = { needs: 'guesses', playOnly: true };

export const options: PartOf<TwoThirds, 'options'> = {
  players: {
    type: 'integer',
    description: `2 to ${MAX_PLAYERS} players`,
    minimum: 2,
    maximum: MAX_PLAYERS,
    default: 6,
  },
  rounds: {
    type: 'integer',
    description: 'end after this many rounds at the latest',
    minimum: 1,
    maximum: MAX_ROUNDS,
  },
  deadline: {
    type: 'integer',
    description: 'the seconds that people have to pick; 0 for no clock',
    placeholder: 's',
    maximum: MAX_DEADLINE_MS / 1000,
    default: 60,
  },
  guesses: {
    type: 'file',
    description: 'score a CSV of picks, with a row for each player and a column for each round',
    excludes: ['players', 'rounds', 'deadline'],
    playOnly: true,
  },
  nameColumn: {
    type: 'string',
    description: 'with --guesses: the header, number or letter of the column of names',
    placeholder: 'column',
    ...FOR_GUESSES,
  },
  pickColumns: {
    type: 'string',
    description: 'with --guesses: the headers, numbers or letters of the columns of picks',
    placeholder: 'a,b,...',
    ...FOR_GUESSES,
  },
  skipInvalid: {
    type: 'boolean',
    description: 'with --guesses: count a cell that is not a valid pick as late',
    ...FOR_GUESSES,
  },
};

/** Plans a new match, or the scoring of picks that were collected elsewhere. */
export const input: PartOf<TwoThirds, 'input'> = {
  plan(values, host) {
    const { players, rounds, deadline, guesses } = values as Options;
    if (guesses !== undefined) return planScoring(guesses, values as Options, host);
    return {
      config: { deadlineMs: 1000 * deadline, rounds, isClass: false },
      names: defaultNames(players),
    };
  },
};

function planScoring(
  path: string,
  options: GuessOptions,
  host: Host,
): Plan<TwoThirds['config'], TwoThirds['action']> {
  const { names, rounds, removed } = readGuesses(
    path,
    host.readText(path, MAX_GUESSES_BYTES),
    options,
    host.warn,
  );
  const lastRounds = new Map(
    removed.map((seat) => [seat, rounds.findLastIndex((picks) => picks[seat] !== null)]),
  );
  // A removed name leaves before the round after its last pick.
  const leavingBefore = (round: number): Notice[] =>
    removed
      .filter((seat) => lastRounds.get(seat) === round - 1)
      .map((seat) => ({ kind: 'leave', seat, atMs: 0 }));
  // Nobody can leave a class that is over, so such a class has no limit and is ended by a notice.
  const leavingLast = leavingBefore(rounds.length);
  const ending: Notice[] =
    leavingLast.length > 0 ? [...leavingLast, { kind: 'finish', atMs: 0 }] : [];
  const hasDecimals = rounds.flat().some((pick) => !Number.isInteger(pick ?? 0));
  return {
    config: {
      deadlineMs: 0,
      rounds: ending.length > 0 ? undefined : rounds.length,
      isClass: true,
      ...(hasDecimals && { hasDecimals }),
    },
    names,
    strategies: [PERSON],
    script: [
      ...rounds.flatMap((picks, round) => [
        ...leavingBefore(round),
        { kind: 'open' as const, atMs: 0 },
        ...picks.flatMap((pick, seat) =>
          pick === null
            ? []
            : [
                {
                  seat,
                  action: Number.isInteger(pick) ? { pick } : { decimalPick: pick },
                  atMs: 0,
                },
              ],
        ),
        { kind: 'close' as const, atMs: 0 },
      ]),
      ...ending,
    ],
  };
}
