import {
  grouped,
  MAX_SEATS,
  type BrokenRule,
  type DefinitionOf,
  type Notice,
  type Seat,
} from '@cairn/engine';
import * as z from 'zod';
import { MAX_PICK, tallyRound, winnersOf } from './round';
import { viewSchema, type Event, type State, type TwoThirds } from './types';
import { announce, view } from './view';

/** The most players at a table or in a class. A file of picks may have more. */
export const MAX_PLAYERS = 1000;
export const MAX_ROUNDS = 1000;
export const MAX_DEADLINE_MS = 3_600_000;
export const STARTING_POINTS = 5;
const QUIET_ROUNDS_TO_END = 3;
const DEFAULT_CLASS_ROUNDS = 3;

const HOW_TO_PICK = `pick a whole number from 0 to ${MAX_PICK}`;
const OUT = { rule: 'OUT', reason: 'this seat is out of the game' };
const ROUND_NOT_OPEN = { rule: 'ROUND_NOT_OPEN', reason: 'no round is open' };

const config = z.object({
  deadlineMs: z.int().min(0).max(MAX_DEADLINE_MS),
  rounds: z.int().min(1).max(MAX_ROUNDS).optional(),
  isClass: z.boolean(),
  autoClose: z.boolean().optional(),
  hasDecimals: z.boolean().optional(),
});
const pick = z.int(`it must be a whole number from 0 to ${MAX_PICK}`).min(0).max(MAX_PICK);
const action = z.union([
  z.strictObject({ pick }),
  z
    .strictObject({ late: z.literal(true) })
    .describe('What the record shows for a bot at fault. No seat may choose it'),
  z
    .strictObject({ decimalPick: z.number().min(0).max(MAX_PICK) })
    .describe('What the record shows for a pick with decimals from a file. No seat may choose it'),
]);

/** Two Thirds: the nearest to two thirds of the average wins the round. */
export const rules: DefinitionOf<TwoThirds> = {
  name: 'two-thirds',
  version: 1,
  // A class starts empty.
  seats: { min: 0, max: MAX_SEATS },
  schemas: { config, action, view: viewSchema },
  skipChecks: true,

  setup(count, _random, config) {
    const seats = [...Array(count).keys()];
    const state: State = {
      ...config,
      playing: seats,
      points: seats.map(() => (config.isClass ? 0 : STARTING_POINTS)),
      roundsWon: seats.map(() => 0),
      picks: seats.map(() => null),
      results: [],
      tallies: [],
      quietRounds: 0,
      turns: 0,
    };
    if (!config.isClass) openRound(state, 0);
    return state;
  },

  waiting,

  refuse({ playing, open, picks, hasDecimals }, seat, action, { fault }) {
    if (!playing.includes(seat)) return OUT;
    if (!open) return ROUND_NOT_OPEN;
    if (picks[seat] !== null || open.failed.includes(seat))
      return { rule: 'ALREADY_PICKED', reason: 'this seat has picked in this round' };
    if ('late' in action && !fault) return { rule: 'NO_PICK', reason: HOW_TO_PICK };
    if ('decimalPick' in action && !hasDecimals) return { rule: 'BAD_ACTION', reason: HOW_TO_PICK };
  },

  apply(state, seat, action, _random, { atMs }): Event[] {
    if ('late' in action) {
      state.open!.failed.push(seat);
      return closeIfAllHavePicked(state, atMs);
    }
    const pick = 'pick' in action ? action.pick : action.decimalPick;
    state.picks[seat] = pick;
    state.open!.picked++;
    state.turns++;
    return [{ type: 'pick', seat, pick }, ...closeIfAllHavePicked(state, atMs)];
  },

  notices: {
    apply(state, notice) {
      if (notice.kind === 'deadline') return closeRound(state, notice.atMs);
      if (notice.kind === 'leave') return leave(state, notice.seat, notice.atMs);
      return state.isClass
        ? applyClassNotice(state, notice)
        : { rule: 'NOT_A_CLASS', reason: `only a class has '${notice.kind}'` };
    },
    deadlineAtMs: ({ open, deadlineMs }) =>
      open && deadlineMs > 0 ? open.atMs + deadlineMs : undefined,
    classConfig: (config, { autoClose } = {}) => ({
      ...config,
      rounds: config.rounds ?? DEFAULT_CLASS_ROUNDS,
      isClass: true,
      ...(autoClose && { autoClose }),
    }),
  },

  view,
  events: { announce },
  defaultAction: () => ({ late: true }),
  turns: (state) => state.turns,

  // A student who was removed cannot win, and so must not head the ranking.
  scores({ points, playing }) {
    const present = new Set(playing);
    return points.map((held, seat) => (present.has(seat) ? held : 0));
  },

  winners(state) {
    if (!isOver(state)) return undefined;
    const best = leaders(state);
    return hasPoints(state) && (best.length === 1 || state.isClass) ? best : [];
  },
  noWinner: (state) => ({ status: hasPoints(state) ? 'draw' : 'abandoned' }),
};

function waiting({ open, playing, picks }: State): Seat[] {
  return open ? playing.filter((seat) => picks[seat] === null && !open.failed.includes(seat)) : [];
}

function isOver({ isClass, playing, results, rounds, quietRounds, finished }: State): boolean {
  if (finished) return true;
  const isLastStanding = !isClass && playing.length < 2;
  return isLastStanding || results.length === rounds || quietRounds >= QUIET_ROUNDS_TO_END;
}

function hasPoints({ playing, points }: State): boolean {
  return playing.some((seat) => points[seat]! > 0);
}

/** Of the seats that are still in, those with the most points. */
export function leaders({ playing, points }: State): Seat[] {
  const most = Math.max(...playing.map((seat) => points[seat]!));
  return playing.filter((seat) => points[seat] === most);
}

function openRound(state: State, atMs: number): void {
  state.open = {
    atMs,
    zeroRule: !state.isClass && state.playing.length === 2,
    picked: 0,
    failed: [],
  };
}

/** Without `autoClose`, a class waits for its host, since a latecomer may still be on the way. */
function closeIfAllHavePicked(state: State, atMs: number): Event[] {
  const { isClass, autoClose, open, playing } = state;
  const mayClose = !isClass || (autoClose && playing.length > 0);
  return mayClose && open && open.picked + open.failed.length === playing.length
    ? closeRound(state, atMs)
    : [];
}

function closeRound(state: State, atMs: number): Event[] {
  const { isClass, picks } = state;
  const tally = tallyRound(state.results.length + 1, picks, state.open!.zeroRule);
  const late = state.playing.filter((seat) => picks[seat] === null);
  const result = { tally, picks, winners: winnersOf(tally, picks), late };
  const won = new Set(result.winners);
  state.results = [...state.results, result];
  state.tallies = [...state.tallies, tally];
  state.roundsWon = state.roundsWon.map((count, seat) => count + Number(won.has(seat)));
  state.picks = picks.map(() => null);
  state.open = undefined;

  if (isClass) {
    state.points = state.roundsWon;
  } else {
    const points = state.points.map((held, seat) =>
      picks[seat] === null ? 0 : held - Number(!won.has(seat)),
    );
    state.quietRounds = won.size === state.playing.length ? state.quietRounds + 1 : 0;
    state.points = points;
    state.playing = state.playing.filter((seat) => points[seat]! > 0);
    if (!isOver(state)) openRound(state, atMs);
  }
  return [{ type: 'round', isClass, points: state.points, ...result }];
}

/** Takes a seat out of the game. Its pick in the open round no longer counts. */
function leave(state: State, seat: Seat, atMs: number): Event[] | BrokenRule {
  const { isClass } = state;
  if (!state.playing.includes(seat)) return OUT;
  state.playing = state.playing.filter((other) => other !== seat);
  if (!isClass) state.points = state.points.with(seat, 0);
  if (state.picks[seat] !== null) state.open!.picked--;
  if (state.open) state.open.failed = state.open.failed.filter((other) => other !== seat);
  state.picks[seat] = null;
  if (isOver(state)) state.open = undefined;
  return [{ type: 'leave', seat, isClass }, ...closeIfAllHavePicked(state, atMs)];
}

function applyClassNotice(state: State, { kind, atMs }: Notice): Event[] | BrokenRule {
  if (kind === 'close') return state.open ? closeRound(state, atMs) : ROUND_NOT_OPEN;
  if (kind === 'finish') {
    state.finished = { unscoredRound: state.open && state.results.length + 1 };
    state.picks = state.picks.map(() => null);
    state.open = undefined;
    return [{ type: 'finish', ...state.finished }];
  }
  if (kind === 'open') {
    if (state.open) return { rule: 'ROUND_IS_OPEN', reason: 'a round is open already' };
    openRound(state, atMs);
    return [];
  }
  if (state.playing.length >= MAX_PLAYERS)
    return {
      rule: 'TABLE_FULL',
      reason: `this class is full, with ${grouped(MAX_PLAYERS)} students`,
    };
  const seat = state.picks.push(null) - 1;
  state.playing = [...state.playing, seat];
  state.points = state.roundsWon = [...state.roundsWon, 0];
  return [{ type: 'join', seat, isClass: true }];
}
