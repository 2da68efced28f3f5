import {
  MAX_SEATS,
  type BrokenRule,
  type DefinitionOf,
  type RandomSource,
  type Seat,
} from '@cairn/engine';
import * as z from 'zod';
import {
  census,
  censusSchema,
  draw,
  HAND_SIZE,
  isWinning,
  refill,
  withoutPebble,
  withPebble,
  type Census,
  type Pair,
} from './bags';

export const MAX_WEIGHT = 1_000_000_000;
export const MAX_PEBBLES = 2_000_000;

const weight = z.int().min(1).max(MAX_WEIGHT);
/** Checking millions of pebbles with a schema each would block a service for seconds. */
const bag = z.custom<number[]>(isBag, 'this is no bag of weights');
const config = z.object({ bags: z.tuple([bag, bag, bag]), maxTurns: z.int().nonnegative() });
const action = z.union([
  z.strictObject({ discard: weight }).describe('Discard a pebble of this weight, and draw another'),
  z
    .strictObject({ deal: z.literal(true) })
    .describe('Take the first hand. No bot is asked for this'),
]);

interface Player {
  /** This list is replaced and never changed, so that views and events can share it. */
  hand: readonly number[];
  /** The pair last drawn from: 0 for X and A, 1 for Y and B, 2 for Z and C. */
  pair: number;
  turns: number;
}

export interface State {
  pairs: Pair[];
  players: Player[];
  /** The starting contents of X, Y and Z. */
  starting: Census[];
  undealt: number;
  /** The first seat to hold a winning hand. It wins once every seat has its first hand. */
  winner?: Seat;
  turns: number;
  maxTurns: number;
}

const viewSchema = z.strictObject({
  hand: z.array(z.int()).readonly().describe('Your pebbles, by weight'),
  bags: z.array(censusSchema).describe('What X, Y and Z held at the start'),
});
export type View = z.infer<typeof viewSchema>;

export type Event =
  | { type: 'deal'; seat: Seat; pair: number; hand: readonly number[] }
  | { type: 'discard' | 'draw'; seat: Seat; pair: number; weight: number; hand: readonly number[] }
  | { type: 'refill'; pair: number };

export interface Pebbles {
  config: z.infer<typeof config>;
  state: State;
  action: z.infer<typeof action>;
  view: View;
  event: Event;
}

/** The Pebble Game. `turn.lua` is the same step in Lua, and the referee checks that the two agree. */
export const rules: DefinitionOf<Pebbles> = {
  name: 'pebbles',
  version: 1,
  seats: { min: 1, max: MAX_SEATS },
  schemas: { config, action, view: viewSchema },
  skipChecks: true,

  setup: (seats, _random, { bags, maxTurns }) => ({
    pairs: bags.map((pebbles) => ({ pebbles: pebbles.slice(), black: pebbles.length })),
    players: Array.from({ length: seats }, () => ({ hand: [], pair: 0, turns: 0 })),
    starting: bags.map(census),
    undealt: seats,
    turns: 0,
    maxTurns,
  }),

  waiting({ players, undealt }) {
    const seats = players.map((_, seat) => seat);
    return undealt > 0 ? seats.filter((seat) => players[seat]!.hand.length === 0) : seats;
  },

  refuse: (state, seat, action) =>
    'deal' in action ? refuseDeal(state, seat) : refuseDiscard(state, seat, action.discard),

  apply(state, seat, action, random): Event[] {
    const events =
      'deal' in action ? deal(state, seat, random) : turn(state, seat, action.discard, random);
    if (isWinning(state.players[seat]!.hand)) state.winner ??= seat;
    return events;
  },

  events: {
    announce: (event, viewer) => ('seat' in event && event.seat === viewer ? event : undefined),
    chance(events) {
      for (const event of events) {
        if (event.type === 'deal') return [event.pair, ...event.hand];
        if (event.type === 'draw') return [event.pair, event.weight];
      }
      return [];
    },
  },

  view: ({ players, starting }, viewer) => ({
    hand: viewer === 'spectator' ? [] : players[viewer]!.hand,
    bags: starting,
  }),

  forcedAction: ({ hand }) => (hand.length === 0 ? { deal: true } : undefined),
  defaultAction: ({ hand: [first] }) => (first === undefined ? { deal: true } : { discard: first }),
  turns: (state) => state.turns,

  winners({ winner, undealt, turns, maxTurns }) {
    if (winner !== undefined && undealt === 0) return [winner];
    return maxTurns > 0 && turns >= maxTurns ? [] : undefined;
  },
  noWinner: () => ({ status: 'limit' }),
};

function isBag(value: unknown): boolean {
  if (!Array.isArray(value) || value.length > MAX_PEBBLES) return false;
  for (let at = 0; at < value.length; at++)
    if (!(Number.isInteger(value[at]) && value[at] >= 1 && value[at] <= MAX_WEIGHT)) return false;
  return true;
}

function refuseDeal({ players, pairs }: State, seat: Seat): BrokenRule | undefined {
  if (players[seat]!.hand.length > 0)
    return { rule: 'ALREADY_DEALT', reason: 'this seat has its first hand' };
  if (pairs.every(({ black }) => black < HAND_SIZE))
    return { rule: 'TOO_FEW_PEBBLES', reason: 'no black bag holds ten pebbles' };
}

function refuseDiscard(
  { players, undealt }: State,
  seat: Seat,
  weight: number,
): BrokenRule | undefined {
  const { hand } = players[seat]!;
  if (undealt > 0) return { rule: 'NOT_ALL_DEALT', reason: 'not everybody holds ten pebbles yet' };
  if (!hand.includes(weight))
    return { rule: 'NOT_IN_HAND', reason: `${weight} is not one of ${hand.join(', ')}` };
}

function deal(state: State, seat: Seat, random: RandomSource): Event[] {
  const player = state.players[seat]!;
  const pair = choosePair(state.pairs, HAND_SIZE, random);
  player.pair = pair;
  player.hand = Array.from({ length: HAND_SIZE }, () => draw(state.pairs[pair]!, random));
  state.undealt--;
  return [{ type: 'deal', seat, pair, hand: player.hand }];
}

function turn(state: State, seat: Seat, discarded: number, random: RandomSource): Event[] {
  const { pairs } = state;
  const player = state.players[seat]!;
  const kept = withoutPebble(player.hand, player.hand.indexOf(discarded));
  const to = player.pair;
  pairs[to]!.pebbles.push(discarded);
  const events: Event[] = [{ type: 'discard', seat, pair: to, weight: discarded, hand: kept }];
  if (refill(pairs[to]!)) events.push({ type: 'refill', pair: to });

  const from = choosePair(pairs, 1, random);
  const drawn = draw(pairs[from]!, random);
  player.hand = withPebble(kept, drawn);
  player.pair = from;
  events.push({ type: 'draw', seat, pair: from, weight: drawn, hand: player.hand });
  if (refill(pairs[from]!)) events.push({ type: 'refill', pair: from });

  player.turns++;
  state.turns++;
  return events;
}

/** Chooses a black bag at random, and again if it holds too few. */
function choosePair(pairs: Pair[], needed: number, random: RandomSource): number {
  for (;;) {
    const pair = random.below(pairs.length);
    if (pairs[pair]!.black >= needed) return pair;
  }
}
