import { grouped, MAX_SEATS, optionError, quote, type PartOf } from '@cairn/engine';
import { gridMap } from './grid';
import { MAX_MAP_BYTES, readMap } from './map-file';
import { MAX_MONSTERS, MAX_MOVES, MAX_STAY_MS, type Monsters } from './rules';

export const DEFAULT_MAX_MOVES = 10_000;
export const DEFAULT_HERDS = 64;
/** The default in one process, where the clock is simulated and stays cost no time. */
export const DEFAULT_STAY_MS: [number, number] = [10, 100];

type Options = {
  map: string;
  monsters: number;
  maxMoves: number;
  stay?: string;
  concurrency: number;
};

/** The seats of a match. A herd has at least one monster. */
export function herdNames(concurrency: number, monsters: number): string[] {
  return Array.from({ length: Math.min(concurrency, monsters) }, (_, seat) => `herd${seat + 1}`);
}

export const options: PartOf<Monsters, 'options'> = {
  map: {
    type: 'file',
    description: 'a file with a city on each line, such as: Foo north=Bar west=Baz',
    positional: true,
    required: true,
  },
  monsters: {
    type: 'integer',
    description: 'how many monsters land',
    minimum: 1,
    maximum: MAX_MONSTERS,
    required: true,
  },
  maxMoves: {
    type: 'integer',
    description: 'the roads that a monster travels before it tires',
    maximum: MAX_MOVES,
    default: DEFAULT_MAX_MOVES,
  },
  stay: {
    type: 'string',
    description: 'the milliseconds that a monster stays, as in 50 or 10-100',
    placeholder: 'ms|min-max',
    helpNote: `default: 0 on the services, a simulated ${DEFAULT_STAY_MS.join('-')} in-process`,
  },
  concurrency: {
    type: 'integer',
    description: 'how many herds move at once',
    minimum: 1,
    maximum: MAX_SEATS,
    default: DEFAULT_HERDS,
  },
};

export const input: PartOf<Monsters, 'input'> = {
  example: () => ({
    options: { map: 'grid.txt', monsters: 60, maxMoves: 60 },
    files: { 'grid.txt': gridMap(30, 18) },
  }),

  plan(values, host, mode) {
    const { map: path, monsters, maxMoves, stay, concurrency } = values as Options;
    const stayMs = readStay(stay ?? (mode === 'local' ? DEFAULT_STAY_MS.join('-') : '0'));
    const map = readMap(path, host.readText(path, MAX_MAP_BYTES), host.warn);
    return { config: { map, monsters, maxMoves, stayMs }, names: herdNames(concurrency, monsters) };
  },
};

function readStay(text: string): [number, number] {
  const [, first, second = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?(?:ms)?$/.exec(text) ?? [];
  const [least, most] = [Number(first), Number(second)];
  if (!(least <= most))
    throw optionError('stay', `takes milliseconds, as in 50 or 10-100, not ${quote(text)}`);
  if (most <= MAX_STAY_MS) return [least, most];
  const problem = `must be a whole number from 0 to ${grouped(MAX_STAY_MS)}, not ${quote(second!)}`;
  throw optionError('stay', problem, { minimum: 0, maximum: MAX_STAY_MS });
}
