import { counted } from '@cairn/engine';
import { carry, type Carried, type Load } from './load';
import { median, type Figure } from './measure';

/** Where seats wait for a worker, it takes this long for all to have had a stint. */
const CROWDED_MEASURE_MS = 240_000;

const LOADS: Load[] = [
  ...[1, 50, 500].map((matches) => ({ matches })),
  ...[40, 200, 1000].map((seats) => ({ matches: 1, seats })),
  ...[1, 3, 4].map((players) => ({ matches: 50, players })),
];

/** Throughput over the number of matches, of seats and of player processes. */
export async function growth(loads = LOADS): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const load of loads) {
    const { matches, seats = 4, players = 2 } = load;
    const { turnsPerSecond, p99Ms, starved, peakMegabytes } = await carry(load);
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

/** Five times as many seats as the player processes take at once. */
export function overload(): Promise<Figure[]> {
  return growth([{ matches: 5000, measureMs: CROWDED_MEASURE_MS }]);
}

/** 500 matches against 50, in pairs, and the costs at 50. */
export async function costs(): Promise<Figure[]> {
  const pairs: [Carried, Carried][] = [];
  while (pairs.length < 3)
    pairs.push([await carry({ matches: 50 }), await carry({ matches: 500 })]);
  const atFifty = (read: (carried: Carried) => number): number =>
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
