import {
  MAX_SEATS,
  Refusal,
  type Notice,
  type Outcome,
  type Rules,
  type Seat,
} from '@cairn/engine';
import * as z from 'zod';
import { MAX_PICK, tallyRound, winnersOf } from './round';
import { viewSchema, type Event, type State, type TwoThirds } from './types';
import { announce, view } from './view';

/** At a table. Picks from a file may be those of more. */
export const MAX_PLAYERS = 1000;
export const MAX_ROUNDS = 1000;
export const MAX_DEADLINE_MS = 3_600_000;
export const STARTING_POINTS = 5;
const QUIET_ROUNDS_TO_END = 3;

const config = z
  .object({
    deadlineMs: z.int().min(0).max(MAX_DEADLINE_MS),
    rounds: z.int().min(1).max(MAX_ROUNDS).optional(),
    isClass: z.boolean(),
    hasDecimals: z.boolean().optional(),
  })
  .refine(({ isClass, rounds }) => !isClass || rounds, 'a class plays a fixed number of rounds');
const pick = z.int(`it must be a whole number from 0 to ${MAX_PICK}`).min(0).max(MAX_PICK);

/** Two Thirds: the nearest to two thirds of the average wins the round. */
export const rules: Rules<TwoThirds> = {
  name: 'two-thirds',
  version: 1,
  // A class starts empty.
  seats: { min: 0, max: MAX_SEATS },
  config,
  action: z.union([
    z.strictObject({ pick }),
    z
      .strictObject({ late: z.literal(true) })
      .describe('What the record shows for a bot at fault. No seat may choose it'),
    z
      .strictObject({ decimalPick: z.number().min(0).max(MAX_PICK) })
      .describe(
        'What the record shows for a pick with decimals from a file. No seat may choose it',
      ),
  ]),
  viewSchema,

  setup(config, names) {
    const state: State = {
      ...config,
      playing: [...names.keys()],
      points: names.map(() => (config.isClass ? 0 : STARTING_POINTS)),
      roundsWon: names.map(() => 0),
      picks: names.map(() => null),
      results: [],
      tallies: [],
      quietRounds: 0,
      turns: 0,
    };
    if (!config.isClass) openRound(state, 0);
    return state;
  },

  waiting,

  apply(state, { seat, action, atMs, fault }) {
    if (!state.playing.includes(seat)) return new Refusal('OUT', 'this seat is out of the game');
    if (!state.open) return new Refusal('ROUND_NOT_OPEN', 'no round is open');
    if (state.picks[seat] !== null || state.open.failed.includes(seat))
      return new Refusal('ALREADY_PICKED', 'this seat has picked in this round');
    if ('late' in action) {
      if (!fault) return new Refusal('NO_PICK', `pick a whole number from 0 to ${MAX_PICK}`);
      state.open.failed.push(seat);
      return closeIfAllHavePicked(state, atMs);
    }
    if ('decimalPick' in action && !state.hasDecimals)
      return new Refusal('BAD_ACTION', `pick a whole number from 0 to ${MAX_PICK}`);
    const pick = 'pick' in action ? action.pick : action.decimalPick;
    state.picks[seat] = pick;
    state.open.picked++;
    state.turns++;
    return [{ type: 'pick', seat, pick }, ...closeIfAllHavePicked(state, atMs)];
  },

  notice(state, notice) {
    if (notice.kind === 'deadline') return closeRound(state, notice.atMs);
    if (notice.kind === 'leave') return leave(state, notice.seat, notice.atMs);
    return state.isClass
      ? steerClass(state, notice)
      : new Refusal('NOT_A_CLASS', `only a class has '${notice.kind}'`);
  },

  deadlineAtMs: ({ open, deadlineMs }) =>
    open && deadlineMs > 0 ? open.atMs + deadlineMs : undefined,
  view,
  announce,
  defaultAction: () => ({ late: true }),
  turns: (state) => state.turns,
  outcome,
};

function waiting({ open, playing, picks }: State): Seat[] {
  return open ? playing.filter((seat) => picks[seat] === null && !open.failed.includes(seat)) : [];
}

function outcome(state: State): Outcome | undefined {
  const { isClass, playing, points, results, rounds, quietRounds } = state;
  const lastStanding = !isClass && playing.length < 2;
  if (!lastStanding && results.length !== rounds && quietRounds < QUIET_ROUNDS_TO_END)
    return undefined;
  const best = leaders(state);
  if (best.length === 0 || points[best[0]!] === 0) return { status: 'abandoned', winners: [] };
  return best.length === 1 || isClass
    ? { status: 'won', winners: best }
    : { status: 'draw', winners: [] };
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

/** A class waits for its host, since a latecomer may still be on the way. */
function closeIfAllHavePicked(state: State, atMs: number): Event[] {
  const { isClass, open, playing } = state;
  return !isClass && open && open.picked + open.failed.length === playing.length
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
    if (!outcome(state)) openRound(state, atMs);
  }
  return [{ type: 'round', isClass, points: state.points, ...result }];
}

/** A pick in the open round goes with its player. */
function leave(state: State, seat: Seat, atMs: number): Event[] | Refusal {
  const { isClass } = state;
  if (!state.playing.includes(seat)) return new Refusal('OUT', 'this seat is out of the game');
  state.playing = state.playing.filter((other) => other !== seat);
  if (!isClass) state.points = state.points.with(seat, 0);
  if (state.picks[seat] !== null) state.open!.picked--;
  if (state.open) state.open.failed = state.open.failed.filter((other) => other !== seat);
  state.picks[seat] = null;
  if (outcome(state)) state.open = undefined;
  return [{ type: 'leave', seat, isClass }, ...closeIfAllHavePicked(state, atMs)];
}

function steerClass(state: State, { kind, atMs }: Notice): Event[] | Refusal {
  if (kind === 'close')
    return state.open ? closeRound(state, atMs) : new Refusal('ROUND_NOT_OPEN', 'no round is open');
  if (kind === 'open') {
    if (state.open) return new Refusal('ROUND_IS_OPEN', 'a round is open already');
    openRound(state, atMs);
    return [];
  }
  if (state.playing.length >= MAX_PLAYERS)
    return new Refusal('TABLE_FULL', `a class seats ${MAX_PLAYERS}`);
  const seat = state.picks.push(null) - 1;
  state.playing = [...state.playing, seat];
  state.points = state.roundsWon = [...state.roundsWon, 0];
  return [{ type: 'join', seat, isClass: true }];
}
