import {
  counted,
  defaultNames,
  firstIssue,
  InputError,
  noWinner,
  quote,
  wholeNumber,
  type FindGame,
  type Game,
  type Strategy,
} from '@cairn/engine';
import { findGame, games } from '@cairn/games';
import { createRequire } from 'node:module';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { readChoice } from './choice';
import { describeThrown, inPart, rulesOf, type Definition, type Own } from './own-rules';

const MAX_SEATS = 1000;

const word = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,29}$/, 'it takes up to 30 small letters, digits and dashes');
const method = z.custom((value) => typeof value === 'function', 'it must be a function');
const seatCount = z.int().min(1).max(MAX_SEATS);
const definitionSchema = z.object({
  name: word.refine(
    (name) => !games.some(({ rules }) => rules.name === name),
    'a built-in game has that name',
  ),
  version: z.int().min(1).default(1),
  description: z.string().default('a game of your own'),
  seats: z
    .object({ min: seatCount, max: seatCount })
    .refine(({ min, max }) => min <= max, 'min is above max'),
  ...Object.fromEntries(
    ['setup', 'waiting', 'view', 'refuse', 'apply', 'defaultAction', 'winners'].map((name) => [
      name,
      method,
    ]),
  ),
  strategies: z.record(word, method).default({}),
});

/** Whether a game is named by the path of a module. */
export const isGamePath = (text: string): boolean => /\.[cm]?js$/i.test(text);

/** A listed game by its name, or a user's by its path. */
export function gameNamed(text: string): Game {
  const listed = games.find(({ rules }) => rules.name === text.toLowerCase());
  if (listed) return listed;
  if (!isGamePath(text))
    throw new InputError(
      `there is no game '${text}'; there are ${games.map(({ rules }) => rules.name).join(', ')}, or give the path of a .mjs module`,
    );
  if (!statSync(text, { throwIfNoEntry: false })) throw new InputError(`${text}: no such file`);
  try {
    const loaded = createRequire(resolve(text))(resolve(text));
    return ownGame(loaded.default ?? loaded);
  } catch (error) {
    throw new InputError(
      `${text}: ${describeThrown(error)}${error instanceof SyntaxError ? `; node --check ${text} shows where` : ''}`,
    );
  }
}

/** Finds the listed games, and one of the user's own. If that one is not the record's game, it throws an `InputError` that names both. */
export function findGameOr(own: Game | undefined): FindGame {
  return (name, version) => {
    if (own?.rules.name === name && own.rules.version === version) return own;
    if (!own || games.some(({ rules }) => rules.name === name)) return findGame(name, version);
    throw new InputError(
      `the record is of version ${version} of ${quote(name)}, but the game that was given is version ${own.rules.version} of ${quote(own.rules.name)}`,
    );
  };
}

/** Makes a whole game of a user's definition. Throws an `InputError` that names what is wrong with it. */
export function ownGame(given: unknown): Game<Own> {
  const { data, error } = definitionSchema.safeParse(given);
  if (error) throw new InputError(`this is no game: ${firstIssue(error)}`);
  const definition = data as unknown as Definition;
  const { seats, description, defaultAction } = definition;
  const rules = rulesOf(definition);
  const fallback: Strategy<Own> = (view) => ({ action: defaultAction(view) });
  const strategies = new Map<string, Strategy<Own>>(
    Object.entries({ ...definition.strategies, default: fallback }).map(([name, strategy]) => [
      name,
      (...args) =>
        inPart(definition, `the strategy ${name}`, () => readChoice(rules, strategy(...args))),
    ]),
  );

  return {
    rules,
    strategies,
    defaultStrategies: [...strategies.keys()].slice(0, 1),
    command: {
      description,
      parameters: [
        {
          syntax: '--players <n>',
          description: `${seats.min} to ${seats.max} players (default: ${seats.min})`,
        },
      ],
      plan: async ({ players = seats.min }) => ({
        config: {},
        names: defaultNames(wholeNumber(`${players}`, '--players', seats.min, seats.max)),
      }),
    },
    report: {
      tell: ({ seat, action, story }, names) =>
        `${names[seat]} ${story ?? `plays ${JSON.stringify(action)}`}`,
      summary({ names, end }) {
        const winners = end.winners.map((seat) => names[seat]).join(' and ');
        const result = { won: `won by ${winners}`, draw: 'a draw' }[end.status as string];
        return `${result ?? noWinner(end)}\n  after:  ${counted(end.turns, 'turn')}`;
      },
      json: ({ header }) => ({ players: header.seats }),
    },
  };
}
