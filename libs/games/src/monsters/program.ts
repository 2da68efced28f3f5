import {
  firstIssue,
  gameFrom,
  InputError,
  Match,
  MAX_SEED_LENGTH,
  MAX_SEATS,
  playMatch,
  quote,
  RecordWriter,
  Refusal,
  wholeNumber,
  type Act,
  type Players,
  type Step,
} from '@cairn/engine';
import * as z from 'zod';
import { monsters as definition } from '.';
import { DEFAULT_HERDS, DEFAULT_MAX_MOVES, DEFAULT_STAY_MS, herdNames } from './input';
import { DIRECTIONS, NONE, roadsOf, type Direction } from './map';
import { readMap } from './map-file';
import { countsOf, worldOf, type Counts } from './text';
import {
  MAX_MONSTERS,
  MAX_STAY_MS,
  openTo,
  stands,
  type Action,
  type Monsters,
  type State,
} from './rules';

export interface Fight {
  city: string;
  /** The lower number first. */
  monsters: [number, number];
  /** On the simulated clock. */
  atMs: number;
}

/** A match of Monsters. Monsters are numbered from 1, and whatever is not given is drawn from the seed. */
export interface MonstersOptions {
  /** The text of a map. */
  map: string;
  monsters: number;
  seed?: string;
  maxMoves?: number;
  /** The number of herds. */
  concurrency?: number;
  /** A time, a range, or a function that gives a monster's next stay. */
  stayMs?: number | [least: number, most: number] | ((monster: number) => number);
  /** Chooses one of the standing cities. */
  land?(monster: number, cities: string[]): string;
  /** Chooses one of the roads that lead to a standing city. */
  road?(monster: number, city: string, roads: Partial<Record<Direction, string>>): Direction;
  onFight?(fight: Fight): void;
  onWarning?(message: string): void;
}

export interface MonstersResult extends Counts {
  seed: string;
  fights: Fight[];
  /** The surviving map, as in `world.txt`. */
  world: string;
  /** The text of a `match.jsonl`, which `cairn verify` accepts. */
  record: string;
}

const game = gameFrom<Monsters>(definition);

const callback = z.custom((value) => typeof value === 'function', 'expected a function').optional();
const checkedLater = z.unknown().optional();
const optionsSchema = z.strictObject({
  map: z.string(),
  seed: z.string().max(MAX_SEED_LENGTH).optional(),
  ...{
    monsters: checkedLater,
    maxMoves: checkedLater,
    concurrency: checkedLater,
    stayMs: checkedLater,
  },
  ...{ land: callback, road: callback, onFight: callback, onWarning: callback },
});

/** Plays Monsters in this process, on a simulated clock. Throws an `InputError` for a bad option or choice. */
export function playMonsters(options: MonstersOptions): MonstersResult {
  const match = newMatch(options);
  const { state, header } = match;
  const lines: string[] = [];
  const writer = new RecordWriter(header, (line) => lines.push(line));
  const fights: Fight[] = [];

  const players: Players = {
    ask: () => undefined,
    move(seat, atMs) {
      const action = steer(state, game.view(state, seat).monster!, options);
      const step = match.play({ seat, atMs, action });
      if (step instanceof Refusal) throw new InputError(step.reason);
      return step;
    },
  };
  for (const step of playMatch(match, players) as Iterable<Step<Monsters> & { entry: Act }>) {
    writer.add(step.entry);
    for (const event of step.events) {
      if (event.type !== 'fight') continue;
      fights.push({ city: event.name, monsters: event.monsters, atMs: step.entry.atMs });
      options.onFight?.(fights.at(-1)!);
    }
  }
  writer.add(match.result());
  return {
    ...countsOf(state),
    seed: header.seed,
    fights,
    world: worldOf(state),
    record: lines.join(''),
  };
}

function newMatch(options: MonstersOptions): Match<Monsters> {
  const checked = optionsSchema.safeParse(options);
  if (!checked.success) throw new InputError(firstIssue(checked.error));
  const {
    maxMoves = DEFAULT_MAX_MOVES,
    stayMs = DEFAULT_STAY_MS,
    seed = crypto.randomUUID(),
  } = options;
  const { land, road, onWarning = () => undefined } = options;
  const monsters = wholeNumber(`${options.monsters}`, 'monsters', 1, MAX_MONSTERS);
  const concurrency = wholeNumber(
    `${options.concurrency ?? DEFAULT_HERDS}`,
    'concurrency',
    1,
    MAX_SEATS,
  );

  const chosen = typeof stayMs === 'function';
  const firstStaysMs = chosen
    ? Array.from({ length: monsters }, (_, at) => askStay(stayMs, at + 1))
    : undefined;
  const config = game.schemas.config.safeParse({
    map: readMap('map', options.map, onWarning),
    monsters,
    maxMoves,
    stayMs: chosen ? DEFAULT_STAY_MS : typeof stayMs === 'number' ? [stayMs, stayMs] : stayMs,
    steering: chosen || land || road ? { firstStaysMs } : undefined,
  });
  if (!config.success) throw new InputError(firstIssue(config.error));

  const seats = herdNames(concurrency, monsters).map((name) => ({ name, strategy: 'roam' }));
  return new Match(game, {
    matchId: 'program',
    game: game.name,
    gameVersion: game.version,
    seed,
    seats,
    config: config.data,
  });
}

/** A monster's action, with the choices that the program makes in it. */
function steer(state: State, monster: number, { land, road, stayMs }: MonstersOptions): Action {
  const { names } = state.map;
  const from = state.monsters[monster]!.city;
  const open = openTo(state, monster);
  const action: Action = { monster };
  if (open.length === 0) return action;

  if (from === NONE && land) {
    const cities = open.toSorted((one, other) => one - other).map((city) => names[city]!);
    const name = land(monster, cities);
    action.city = names.indexOf(name);
    if (!stands(state, action.city))
      throw new InputError(
        `land: ${quote(`${name}`)}, for monster ${monster}, is no standing city`,
      );
  } else if (from !== NONE && road) {
    const ends = roadsOf(state.map, from);
    const roads = DIRECTIONS.map((direction, way) => [direction, ends[way]!] as const).filter(
      ([, to]) => stands(state, to),
    );
    const direction = road(
      monster,
      names[from]!,
      Object.fromEntries(roads.map(([way, to]) => [way, names[to]])),
    );
    action.city = new Map(roads).get(direction);
    if (action.city === undefined) {
      throw new InputError(
        `road: monster ${monster} cannot go ${quote(`${direction}`)} from ${quote(names[from]!)}, only ${roads.map(([way]) => way).join(', ')}`,
      );
    }
  }
  if (typeof stayMs === 'function') action.stayMs = askStay(stayMs, monster);
  return action;
}

function askStay(stayMs: (monster: number) => number, monster: number): number {
  return wholeNumber(
    `${Math.round(stayMs(monster))}`,
    `stayMs, for monster ${monster},`,
    0,
    MAX_STAY_MS,
  );
}
