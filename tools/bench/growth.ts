import { counted } from '@cairn/engine';
import { measureLoad, type LoadResult, type Load } from './load';
import { median, type Figure } from './measure';

/** When seats have to queue for a worker, it takes this long until every seat has had a stint. */
const CROWDED_MEASURE_MS = 240_000;

const LOADS: Load[] = [
  ...[1, 50, 500].map((matches) => ({ matches })),
  ...[40, 200, 1000].map((seats) => ({ matches: 1, seats })),
  ...[1, 3, 4].map((players) => ({ matches: 50, players })),
];

/** Measures how throughput changes with the number of matches, of seats and of player processes. */
export async function growth(loads = LOADS): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const load of loads) {
    const { matches, seats = 4, players = 2 } = load;
    const { turnsPerSecond, p99Ms, starved, peakMegabytes } = await measureLoad(load);
    const key = `growth${matches}x${seats}x${players}`;
    figures.push(
      {
        key,
        what: `${counted(matches, 'match', 'matches')} of ${seats} seats on ${counted(players, 'player process', 'player processes')}`,
        value: turnsPerSecond,
        unit: 'turns/s',
      },
      { key: `${key}P99Ms`, what: "  a turn's latency, 99th percentile", value: p99Ms, unit: 'ms' },
      { key: `${key}Megabytes`, what: '  the largest service', value: peakMegabytes, unit: 'MB' },
      {
        key: `${key}Starved`,
        what: '  seats that did not move, in up to 50 of the matches',
        value: starved,
        unit: 'seats',
        atMost: 0,
      },
    );
  }
  return figures;
}

/** Measures five times as many seats as the player processes can play at once. */
export function overload(): Promise<Figure[]> {
  return growth([{ matches: 5000, measureMs: CROWDED_MEASURE_MS }]);
}

/** Compares 500 matches with 50 in paired runs, and measures what a turn costs at 50. */
export async function costs(): Promise<Figure[]> {
  const pairs: [LoadResult, LoadResult][] = [];
  while (pairs.length < 3)
    pairs.push([await measureLoad({ matches: 50 }), await measureLoad({ matches: 500 })]);
  const atFifty = (read: (result: LoadResult) => number): number =>
    median(pairs.map(([fifty]) => read(fifty)));
  return [
    {
      key: 'fiveHundredRatio',
      what: '500 matches, against 50',
      value: median(pairs.map(([few, many]) => many.turnsPerSecond / few.turnsPerSecond)),
      unit: 'times',
      atLeast: 0.8,
    },
    {
      key: 'redisBytesPerTurn',
      what: "A turn at 50 matches: Redis's memory",
      value: atFifty(({ redisBytesPerTurn }) => redisBytesPerTurn),
      unit: 'bytes',
    },
    ...(['redis', 'bag', 'player', 'referee'] as const).map((role) => ({
      key: `${role}Microseconds`,
      what: `  processor time in ${role}`,
      value: atFifty(({ cpuUs }) => cpuUs[role]),
      unit: 'µs',
    })),
  ];
}
