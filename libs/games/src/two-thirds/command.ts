import {
  defaultNames,
  InputError,
  PERSON,
  quote,
  wholeNumber,
  type Command,
  type Host,
  type Plan,
  type Seat,
} from '@cairn/engine';
import { MAX_GUESSES_BYTES, readGuesses, type GuessOptions } from './guesses';
import { MAX_DEADLINE_MS, MAX_PLAYERS, MAX_ROUNDS } from './rules';
import type { TwoThirds } from './types';

const DEFAULT_PLAYERS = 6;
const DEFAULT_DEADLINE_S = 60;

type Options = GuessOptions &
  Partial<Record<'players' | 'rounds' | 'deadline' | 'guesses', string>>;

/** `cairn play two-thirds`: a game between bots, or the scoring of picks that were collected elsewhere. */
export const command: Command<TwoThirds> = {
  description: 'pick the number nearest to two thirds of the average',
  parameters: [
    {
      syntax: '--players <n>',
      description: `2 to ${MAX_PLAYERS} players (default: ${DEFAULT_PLAYERS})`,
    },
    { syntax: '--rounds <n>', description: 'end after this many rounds at the latest' },
    {
      syntax: '--deadline <s>',
      description: `the seconds that people have to pick; 0 for no clock (default: ${DEFAULT_DEADLINE_S})`,
    },
    {
      syntax: '--guesses <file>',
      isLocal: true,
      description: 'score a CSV of picks, with a row for each player and a column for each round',
    },
    {
      syntax: '--name-column <column>',
      isLocal: true,
      description: 'with --guesses: the header, number or letter of the names',
    },
    {
      syntax: '--pick-columns <a,b,...>',
      isLocal: true,
      description: 'with --guesses: those of the rounds',
    },
    {
      syntax: '--skip-invalid',
      isLocal: true,
      description: 'with --guesses: count a cell that is no pick as late',
    },
  ],

  async plan(given, host) {
    const options = given as Options;
    const { players, rounds, deadline, guesses, nameColumn, pickColumns, skipInvalid } = options;
    if (guesses !== undefined) {
      if ((players ?? rounds ?? deadline) === undefined) return planScoring(guesses, options, host);
      throw new InputError(
        `${guesses} fixes the players and the rounds; leave out --players, --rounds and --deadline`,
      );
    }
    if ((nameColumn ?? pickColumns ?? skipInvalid) !== undefined)
      throw new InputError('--name-column, --pick-columns and --skip-invalid go with --guesses');
    return {
      config: {
        deadlineMs:
          1000 *
          wholeNumber(deadline ?? `${DEFAULT_DEADLINE_S}`, '--deadline', 0, MAX_DEADLINE_MS / 1000),
        rounds: rounds === undefined ? undefined : wholeNumber(rounds, '--rounds', 1, MAX_ROUNDS),
        isClass: false,
      },
      names: defaultNames(
        wholeNumber(players ?? `${DEFAULT_PLAYERS}`, '--players', 2, MAX_PLAYERS),
      ),
    };
  },
};

function planScoring(path: string, options: GuessOptions, host: Host): Plan<TwoThirds> {
  const { names, rounds, removed } = readGuesses(
    path,
    host.readText(path, MAX_GUESSES_BYTES),
    options,
    host.warn,
  );
  // A removed name leaves before the round after its last pick.
  const leaving = rounds.map((): Seat[] => []);
  for (const seat of removed) {
    const before = leaving[rounds.findLastIndex((picks) => picks[seat] !== null) + 1];
    if (before) before.push(seat);
    else
      host.warn(
        `${path}: ${quote(names[seat]!)} was removed only after the last round, and so can win`,
      );
  }
  const hasDecimals = rounds.flat().some((pick) => !Number.isInteger(pick ?? 0));
  return {
    config: {
      deadlineMs: 0,
      rounds: rounds.length,
      isClass: true,
      ...(hasDecimals && { hasDecimals }),
    },
    names,
    strategies: [PERSON],
    script: rounds.flatMap((picks, round) => [
      ...leaving[round]!.map((seat) => ({ kind: 'leave' as const, seat, atMs: 0 })),
      { kind: 'open' as const, atMs: 0 },
      ...picks.flatMap((pick, seat) =>
        pick === null
          ? []
          : [{ seat, action: Number.isInteger(pick) ? { pick } : { decimalPick: pick }, atMs: 0 }],
      ),
      { kind: 'close' as const, atMs: 0 },
    ]),
  };
}
