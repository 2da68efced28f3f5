import { InputError, MAX_SEATS, quote, wholeNumber, type Command } from '@cairn/engine';
import { gridMap } from './grid';
import { MAX_MAP_BYTES, readMap } from './map-file';
import { MAX_MONSTERS, MAX_MOVES, MAX_STAY_MS, type Monsters } from './rules';

export const DEFAULT_MAX_MOVES = 10_000;
export const DEFAULT_HERDS = 64;
/** On a simulated clock, where stays cost nothing. */
export const DEFAULT_STAY_MS: [number, number] = [10, 100];

type Options = {
  map: string;
  monsters?: string;
  maxMoves?: string;
  stay?: string;
  concurrency?: string;
};

/** The seats of a match. A herd has at least one monster. */
export function herdNames(concurrency: number, monsters: number): string[] {
  return Array.from({ length: Math.min(concurrency, monsters) }, (_, seat) => `herd${seat + 1}`);
}

/** `cairn play monsters`. */
export const command: Command<Monsters> = {
  description: 'monsters roam a map, and two that meet destroy each other and the city',
  parameters: [
    {
      syntax: '<map>',
      description: 'a file with a city on each line, such as: Foo north=Bar west=Baz',
    },
    { syntax: '--monsters <n>', description: 'how many monsters land' },
    {
      syntax: '--max-moves <n>',
      description: `the roads that a monster travels before it tires (default: ${DEFAULT_MAX_MOVES})`,
    },
    {
      syntax: '--stay <ms|min-max>',
      description: `how long a monster stays (default: 0 on the services, a simulated ${DEFAULT_STAY_MS.join('-')} in-process)`,
    },
    {
      syntax: '--concurrency <n>',
      description: `how many herds move at once (default: ${DEFAULT_HERDS})`,
    },
  ],

  example: () => ({
    given: { map: 'grid.txt', monsters: '60', maxMoves: '60' },
    files: { 'grid.txt': gridMap(30, 18) },
  }),

  async plan(given, host, mode) {
    const options = given as Options;
    if (options.monsters === undefined)
      throw new InputError('say how many monsters land, as in --monsters 10');
    const monsters = wholeNumber(options.monsters, '--monsters', 1, MAX_MONSTERS);
    const maxMoves = wholeNumber(
      options.maxMoves ?? `${DEFAULT_MAX_MOVES}`,
      '--max-moves',
      0,
      MAX_MOVES,
    );
    const concurrency = wholeNumber(
      options.concurrency ?? `${DEFAULT_HERDS}`,
      '--concurrency',
      1,
      MAX_SEATS,
    );
    const stayMs = readStay(options.stay ?? (mode === 'local' ? DEFAULT_STAY_MS.join('-') : '0'));
    const map = readMap(options.map, host.readText(options.map, MAX_MAP_BYTES), host.warn);
    return { config: { map, monsters, maxMoves, stayMs }, names: herdNames(concurrency, monsters) };
  },
};

function readStay(text: string): [number, number] {
  const [, first, second = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?(?:ms)?$/.exec(text) ?? [];
  if (first === undefined || Number(first) > Number(second)) {
    throw new InputError(`--stay takes milliseconds, as in 50 or 10-100, not ${quote(text)}`);
  }
  return [Number(first), wholeNumber(second!, '--stay', 0, MAX_STAY_MS)];
}
