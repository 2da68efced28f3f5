import {
  counted,
  defaultNames,
  firstIssue,
  InputError,
  noWinner,
  Refusal,
  wholeNumber,
  type FindGame,
  type Game,
  type Random,
  type Rules,
  type Seat,
  type Strategy,
  type Viewer,
} from '@cairn/engine';
import { findGame, games } from '@cairn/games';
import { createRequire } from 'node:module';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';

/** A game that never ends is stopped here. */
const MAX_TURNS = 100_000;
const MAX_SEATS = 1000;

/** A user's game. `libs/sdk/cairn-games.d.ts` says what each part does. */
interface Definition {
  name: string;
  version: number;
  description: string;
  seats: { min: number; max: number };
  setup(seats: number, random: Random): unknown;
  waiting(state: unknown): Seat[];
  view(state: unknown, viewer: Viewer): object;
  refuse(state: unknown, seat: Seat, action: unknown): string | undefined;
  apply(state: unknown, seat: Seat, action: unknown, random: Random): unknown;
  defaultAction(view: object): unknown;
  winners(state: unknown): Seat[] | undefined;
  strategies: Record<string, Strategy<Own>>;
}

export interface Own {
  config: unknown;
  state: { own: unknown; turns: number };
  action: unknown;
  view: object;
  event: { seat: Seat; action: unknown; story?: string };
}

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
    throw new InputError(`${text}: ${String((error as Error).message ?? error).split('\n')[0]}`);
  }
}

/** Finds the listed games, and one of the user's own. */
export function findGameOr(own: Game | undefined): FindGame {
  return (name, version) =>
    own?.rules.name === name && own.rules.version === version ? own : findGame(name, version);
}

/** Makes a whole game of a user's definition. Throws an `InputError` that names what is wrong with it. */
export function ownGame(given: unknown): Game<Own> {
  const { data, error } = definitionSchema.safeParse(given);
  if (error) throw new InputError(`this is no game: ${firstIssue(error)}`);
  const definition = data as unknown as Definition;
  const { seats, description, defaultAction } = definition;
  const fallback: Strategy<Own> = (view) => ({ action: defaultAction(view) });
  const strategies = new Map<string, Strategy<Own>>([
    ...Object.entries(definition.strategies),
    ['default', fallback],
  ]);

  return {
    rules: rulesOf(definition),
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

function rulesOf(game: Definition): Rules<Own> {
  /** Every bot's nonsense comes here, so an error counts as a refusal. */
  function refuse({ own }: Own['state'], seat: Seat, action: unknown): Refusal | undefined {
    if (!game.waiting(own).includes(seat))
      return new Refusal('NOT_YOUR_MOVE', 'another seat is to move');
    try {
      const reason = game.refuse(own, seat, action);
      return reason ? new Refusal('ILLEGAL', String(reason)) : undefined;
    } catch (error) {
      return new Refusal('BAD_ACTION', String(error));
    }
  }

  return {
    name: game.name,
    version: game.version,
    seats: game.seats,
    config: z.object({}),
    action: z.record(z.string(), z.unknown()),
    viewSchema: z.record(z.string(), z.unknown()),
    setup: (_config, names, random) => ({ own: game.setup(names.length, random), turns: 0 }),
    waiting: ({ own }) => game.waiting(own),
    apply(state, { seat, action }, random) {
      const refusal = refuse(state, seat, action);
      if (refusal) return refusal;
      const story = game.apply(state.own, seat, structuredClone(action), random);
      state.turns++;
      return [{ seat, action, story: typeof story === 'string' ? story : undefined }];
    },
    // A strategy that changed what it was shown would change the match, and its record would not verify.
    view: ({ own }, viewer) => structuredClone(game.view(own, viewer)),
    defaultAction: (view) => game.defaultAction(view),
    turns: (state) => state.turns,
    outcome({ own, turns }) {
      const winners = game.winners(own);
      if (winners) return { status: winners.length > 0 ? 'won' : 'draw', winners };
      return turns < MAX_TURNS ? undefined : { status: 'limit', winners: [] };
    },
  };
}
