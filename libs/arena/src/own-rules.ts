import {
  InputError,
  quote,
  Refusal,
  type Random,
  type Rules,
  type Seat,
  type Strategy,
  type Viewer,
} from '@cairn/engine';
import { inspect } from 'node:util';
import * as z from 'zod';
import { refusePromise } from './choice';
import { whyNotJson } from './json';

/** A game that never ends is stopped here. */
const MAX_TURNS = 100_000;

/** An action is any JSON but null. The game's `refuse` judges the rest. */
const actionSchema = z.unknown().superRefine((action, context) => {
  const message =
    action === undefined || action === null ? 'there is no action' : whyNotJson(action, 'action');
  if (message) context.addIssue({ code: 'custom', message });
});

/** A user's game. `libs/sdk/cairn-games.d.ts` says what each part does. */
export interface Definition {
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
  state: { own: unknown; seats: number; turns: number };
  action: unknown;
  view: object;
  event: { seat: Seat; action: unknown; story?: string };
}

/** An error in a user's code, in one line with its place. */
export function describeThrown(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const lines = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  const place = lines
    // Cairn's own bundles are all in this folder, apart from a second copy that the game imports.
    .filter((line) => !line.includes(__dirname) && !/node:|dist\/sdk/.test(line))
    .find((line) => /\.[cm]?js:\d/.test(line))
    ?.match(/[^/\\(\s]+\.[cm]?js:\d+/)?.[0];
  return `${String(error).split('\n')[0]}${place ? ` (${place})` : ''}`;
}

/** Runs a part of a user's game, and names it in any error. */
export function inPart<Result>({ name }: Definition, part: string, run: () => Result): Result {
  try {
    return refusePromise(run(), 'it');
  } catch (cause) {
    throw new Error(`in ${part} of ${name}: ${describeThrown(cause)}`, { cause });
  }
}

function seatsIn(given: unknown, seats: number): Seat[] {
  if (
    Array.isArray(given) &&
    given.every((seat) => Number.isInteger(seat) && seat >= 0 && seat < seats)
  )
    return [...new Set(given)].sort((one, other) => one - other);
  throw new TypeError(
    `it must give a list of seats from 0 to ${seats - 1}, not ${quote(inspect(given))}`,
  );
}

export function rulesOf(game: Definition): Rules<Own> {
  const waiting = ({ own, seats }: Own['state']): Seat[] =>
    inPart(game, 'waiting', () => seatsIn(refusePromise(game.waiting(own), 'it'), seats));

  /** Every bot's nonsense comes here, so an error counts as a refusal. */
  function refuse(state: Own['state'], seat: Seat, action: unknown): Refusal | undefined {
    if (!waiting(state).includes(seat))
      return new Refusal('NOT_YOUR_MOVE', 'another seat is to move');
    try {
      const reason = refusePromise(game.refuse(state.own, seat, action), 'it');
      return reason ? new Refusal('ILLEGAL', String(reason)) : undefined;
    } catch (error) {
      return new Refusal('BAD_ACTION', `refuse threw ${describeThrown(error)}`);
    }
  }

  return {
    name: game.name,
    version: game.version,
    seats: game.seats,
    config: z.object({}),
    action: actionSchema,
    viewSchema: z.record(z.string(), z.unknown()),
    setup: (_config, { length: seats }, random) => ({
      own: inPart(game, 'setup', () => game.setup(seats, random)),
      seats,
      turns: 0,
    }),
    waiting,
    apply(state, { seat, action }, random) {
      // The game gets the action just as a replay will read it from the record.
      const recorded: unknown = JSON.parse(JSON.stringify(action));
      const refusal = refuse(state, seat, recorded);
      if (refusal) return refusal;
      const story = inPart(game, 'apply', () => {
        const returned = game.apply(state.own, seat, recorded, random);
        return typeof returned === 'string' ? returned : undefined;
      });
      state.turns++;
      return [{ seat, action, story }];
    },
    // A strategy that changed what it was shown would change the match, and its record would not verify.
    view: ({ own }, viewer) =>
      inPart(game, 'view', () => structuredClone(refusePromise(game.view(own, viewer), 'it'))),
    defaultAction: (view) => inPart(game, 'defaultAction', () => game.defaultAction(view)),
    turns: (state) => state.turns,
    outcome: ({ own, seats, turns }) =>
      inPart(game, 'winners', () => {
        const given = refusePromise(game.winners(own), 'it') ?? undefined;
        if (given === undefined)
          return turns < MAX_TURNS ? undefined : { status: 'limit', winners: [] };
        const winners = seatsIn(given, seats);
        return { status: winners.length > 0 ? 'won' : 'draw', winners };
      }),
  };
}
