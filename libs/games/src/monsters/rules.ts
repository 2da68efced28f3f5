import {
  MAX_SEATS,
  type BrokenRule,
  type DefinitionOf,
  type MoveContext,
  type RandomSource,
  type Seat,
} from '@cairn/engine';
import * as z from 'zod';
import { addPlan, dropNext, herdOf, makeHeap, type Herd } from './herds';
import { isMap, NONE, roadsOf, type WorldMap } from './map';

export const MAX_MONSTERS = 250_000;
export const MAX_MOVES = 1_000_000_000;
export const MAX_STAY_MS = 3_600_000;

const stay = z.int().min(0).max(MAX_STAY_MS);
const map = z.custom<WorldMap>(isMap, 'this is no map');
const config = z.object({
  map,
  monsters: z.int().min(1).max(MAX_MONSTERS),
  maxMoves: z.int().min(0).max(MAX_MOVES),
  stayMs: z
    .tuple([stay, stay])
    .refine(([least, most]) => least <= most, 'the shorter stay comes first'),
  /** Present if a program may make the choices that are otherwise drawn. It may give the first stays. */
  steering: z.object({ firstStaysMs: z.array(stay).max(MAX_MONSTERS).optional() }).optional(),
});
/** `city` and `stayMs` are a program's choices: where the monster goes, and how long it stays there. */
const action = z.strictObject({
  monster: z.int(),
  city: z.int().optional(),
  stayMs: stay.optional(),
});

export type Config = z.infer<typeof config>;
export type Action = z.infer<typeof action>;

export interface Monster {
  /** `NONE` until it lands. */
  city: number;
  moves: number;
  dead: boolean;
}

export interface State extends Omit<Config, 'monsters'> {
  /** The cities that stand, in no order, so that a landing picks one in constant time. */
  standing: number[];
  /** By city: its index in `standing`, or `NONE` once it has fallen. */
  places: number[];
  /** By city: the monster that is there, or `NONE`. */
  occupants: number[];
  /** By number, from 1. */
  monsters: Monster[];
  /** By seat. A herd's next move is never a dead monster's. */
  herds: Herd[];
  /** How many herds have a move planned. */
  busyHerds: number;
  plans: number;
  turns: number;
}

const viewSchema = z.strictObject({
  monster: z.int().nullable().describe("The herd's next monster to move, if any is left"),
});
export type View = z.infer<typeof viewSchema>;

export type Event =
  | { type: 'land' | 'travel'; monster: number; city: number; name: string }
  | { type: 'fight'; monsters: [number, number]; name: string }
  | { type: 'stay'; stayMs: number }
  | { type: 'tired' | 'trapped' | 'nowhere to land'; monster: number };

export interface Monsters {
  config: Config;
  state: State;
  action: Action;
  view: View;
  event: Event;
}

/** Monsters. `move.lua` is the same step in Lua, and the referee checks that the two agree. */
export const rules: DefinitionOf<Monsters> = {
  name: 'monsters',
  version: 1,
  seats: { min: 1, max: MAX_SEATS },
  schemas: { config, action, view: viewSchema },
  skipChecks: true,

  setup(seats, random, config) {
    const cities = [...config.map.names.keys()];
    const state: State = {
      ...config,
      standing: cities,
      places: [...cities],
      occupants: cities.map(() => NONE),
      // All share one object until they move, which keeps setting up a large match quick.
      monsters: Array<Monster>(config.monsters + 1).fill({ city: NONE, moves: 0, dead: false }),
      herds: Array.from({ length: seats }, () => []),
      busyHerds: Math.min(seats, config.monsters),
      plans: 0,
      turns: 0,
    };
    for (let monster = 1; monster <= config.monsters; monster++) {
      const stayMs = config.steering?.firstStaysMs?.[monster - 1] ?? drawStay(state, random);
      state.herds[herdOf(monster, state.herds)]!.push([stayMs, state.plans++, monster]);
    }
    state.herds.forEach(makeHeap);
    return state;
  },

  waiting: ({ herds }) => [...herds.keys()].filter((seat) => herds[seat]!.length > 0),
  refuse,
  apply,

  events: {
    announce: (event) => (event.type === 'fight' ? event : undefined),
    chance(events) {
      const drawn: number[] = [];
      for (const event of events) {
        if (event.type === 'land' || event.type === 'travel') drawn.push(event.city);
        if (event.type === 'stay') drawn.push(event.stayMs);
      }
      return drawn;
    },
  },

  view: ({ herds }, viewer) => ({
    monster: (viewer !== 'spectator' && herds[viewer]![0]?.[2]) || null,
  }),
  forcedAction: nextAction,
  defaultAction: nextAction,
  turns: (state) => state.turns,
  winners: ({ busyHerds }) => (busyHerds === 0 ? [] : undefined),
  noWinner: () => ({ status: 'ended' }),
};

export function nextAction({ monster }: View): Action | undefined {
  return monster === null ? undefined : { monster };
}

export function stands({ places }: State, city: number): boolean {
  return city >= 0 && city < places.length && places[city] !== NONE;
}

/** The cities that a monster could enter next. */
export function openTo(state: State, monster: number): readonly number[] {
  const { city } = state.monsters[monster]!;
  return city === NONE
    ? state.standing
    : roadsOf(state.map, city).filter((to) => stands(state, to));
}

function refuse(
  state: State,
  seat: Seat,
  action: Action,
  { atMs }: MoveContext,
): BrokenRule | undefined {
  const { monster, city, stayMs } = action;
  const next = state.herds[seat]![0];
  if (!state.steering && (city !== undefined || stayMs !== undefined)) {
    return { rule: 'NOT_STEERED', reason: 'in this match every landing, road and stay is drawn' };
  }
  if (monster !== next?.[2])
    return { rule: 'NOT_NEXT', reason: `this herd's next monster is ${next?.[2] ?? 'none'}` };
  if (atMs < next[0])
    return { rule: 'NOT_DUE', reason: `monster ${monster} stays until ${next[0]} ms` };
  if (city === undefined) return undefined;
  const open =
    stands(state, city) &&
    (state.monsters[monster]!.city === NONE || openTo(state, monster).includes(city));
  return open
    ? undefined
    : { rule: 'NO_WAY_THERE', reason: `monster ${monster} cannot enter city ${city}` };
}

function apply(
  state: State,
  seat: Seat,
  action: Action,
  random: RandomSource,
  { atMs }: MoveContext,
): Event[] {
  const { monster } = action;
  if (state.monsters[monster]!.city === NONE)
    state.monsters[monster] = { city: NONE, moves: 0, dead: false };
  const own = state.monsters[monster]!;
  const city = action.city ?? drawCity(state, own.city, random);
  state.turns++;
  if (city === undefined) {
    advance(state, seat);
    return [{ type: own.city === NONE ? 'nowhere to land' : 'trapped', monster }];
  }

  const name = state.map.names[city]!;
  const entered: Event = { type: own.city === NONE ? 'land' : 'travel', monster, city, name };
  const other = state.occupants[city]!;
  if (own.city !== NONE) {
    state.occupants[own.city] = NONE;
    own.moves++;
  }
  own.city = city;
  if (other !== NONE) {
    fight(state, city, [monster, other]);
    return [
      entered,
      { type: 'fight', monsters: [Math.min(monster, other), Math.max(monster, other)], name },
    ];
  }

  state.occupants[city] = monster;
  const stayMs =
    own.moves < state.maxMoves ? (action.stayMs ?? drawStay(state, random)) : undefined;
  if (stayMs !== undefined) plan(state, monster, atMs + stayMs);
  advance(state, seat);
  return [entered, stayMs === undefined ? { type: 'tired', monster } : { type: 'stay', stayMs }];
}

function fight(state: State, city: number, fighters: number[]): void {
  const { standing, places, monsters, herds } = state;
  // The last standing city takes the fallen one's place in the list.
  const last = standing.at(-1)!;
  standing[places[city]!] = last;
  places[last] = places[city]!;
  places[city] = state.occupants[city] = NONE;
  standing.pop();

  for (const monster of fighters) monsters[monster]!.dead = true;
  for (const monster of fighters) {
    const seat = herdOf(monster, herds);
    if (herds[seat]![0]?.[2] === monster) advance(state, seat);
  }
}

/** Drops a herd's next plan, and those after it of monsters that have been killed since they made them. */
function advance(state: State, seat: Seat): void {
  const herd = state.herds[seat]!;
  do dropNext(herd);
  while (herd[0] && state.monsters[herd[0][2]]!.dead);
  if (herd.length === 0) state.busyHerds--;
}

function plan(state: State, monster: number, dueAtMs: number): void {
  addPlan(state.herds[herdOf(monster, state.herds)]!, [dueAtMs, state.plans++, monster]);
}

/** A random standing city: any for a monster that lands, or else one that a road leads to. */
function drawCity(state: State, from: number, random: RandomSource): number | undefined {
  if (from === NONE) return state.standing.length > 0 ? random.pick(state.standing) : undefined;
  // Roads are tried in random order until one is open, so that Redis need not read every neighbour.
  const roads = roadsOf(state.map, from);
  while (roads.length > 0) {
    const at = random.below(roads.length);
    if (stands(state, roads[at]!)) return roads[at];
    roads.splice(at, 1);
  }
  return undefined;
}

function drawStay({ stayMs }: State, random: RandomSource): number {
  const spread = stayMs[1] - stayMs[0];
  return stayMs[0] + (spread === 0 ? 0 : random.below(spread + 1));
}
