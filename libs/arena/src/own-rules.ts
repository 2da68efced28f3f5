import {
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

/** A game that never ends is stopped here. */
const MAX_TURNS = 100_000;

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
    return run();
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
    inPart(game, 'waiting', () => seatsIn(game.waiting(own), seats));

  /** Every bot's nonsense comes here, so an error counts as a refusal. */
  function refuse(state: Own['state'], seat: Seat, action: unknown): Refusal | undefined {
    if (!waiting(state).includes(seat))
      return new Refusal('NOT_YOUR_MOVE', 'another seat is to move');
    try {
      const reason = game.refuse(state.own, seat, action);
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
    action: z.record(z.string(), z.unknown()),
    viewSchema: z.record(z.string(), z.unknown()),
    setup: (_config, { length: seats }, random) => ({
      own: inPart(game, 'setup', () => game.setup(seats, random)),
      seats,
      turns: 0,
    }),
    waiting,
    apply(state, { seat, action }, random) {
      const refusal = refuse(state, seat, action);
      if (refusal) return refusal;
      const story = inPart(game, 'apply', () =>
        game.apply(state.own, seat, structuredClone(action), random),
      );
      state.turns++;
      return [{ seat, action, story: typeof story === 'string' ? story : undefined }];
    },
    // A strategy that changed what it was shown would change the match, and its record would not verify.
    view: ({ own }, viewer) => inPart(game, 'view', () => structuredClone(game.view(own, viewer))),
    defaultAction: (view) => inPart(game, 'defaultAction', () => game.defaultAction(view)),
    turns: (state) => state.turns,
    outcome: ({ own, seats, turns }) =>
      inPart(game, 'winners', () => {
        const given = game.winners(own) ?? undefined;
        if (given === undefined)
          return turns < MAX_TURNS ? undefined : { status: 'limit', winners: [] };
        const winners = seatsIn(given, seats);
        return { status: winners.length > 0 ? 'won' : 'draw', winners };
      }),
  };
}
