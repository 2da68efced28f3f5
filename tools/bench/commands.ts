import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { measureLoad } from './load';
import {
  EXAMPLE_BAGS,
  inFolder,
  median,
  medianOf,
  runCommand,
  timePlay,
  type Figure,
} from './measure';

/** Random play wins about once in 100 million turns, so these matches reach their limit. */
const endless = (turns: number): string[] => [
  'pebbles',
  '--players',
  '4',
  ...EXAMPLE_BAGS,
  '--strategy',
  'random',
  '--max-turns',
  `${turns}`,
];

/** Times what a user waits for: playing a long match, writing its files and verifying it. */
export async function longMatch(): Promise<Figure[]> {
  const ratios = [];
  while (ratios.length < 3) {
    const played =
      100_000 / (await timePlay(endless(100_000), { status: 'limit', mode: 'services' }));
    ratios.push(played / (await measureLoad({ matches: 1 })).turnsPerSecond);
  }
  const [alone, beside] = await inFolder(async (folder) => {
    const [out, bare] = [join(folder, 'out'), join(folder, 'bare')];
    await runCommand(['play', ...endless(2_000_000), '--local', '--out', out]);
    mkdirSync(bare);
    copyFileSync(join(out, 'match.jsonl'), join(bare, 'match.jsonl'));
    const rateOf = (path: string): Promise<number> =>
      medianOf(3, async () => 2_000_000 / (await runCommand(['verify', path])).seconds);
    return [await rateOf(bare), await rateOf(out)];
  });
  return [
    {
      key: 'playRatio',
      what: 'cairn play of 100,000 turns, from command to exit, against 1 match',
      value: median(ratios),
      unit: 'times',
      atLeast: 0.5,
    },
    {
      key: 'verify',
      what: 'cairn verify of a record of 2,000,000 turns',
      value: alone!,
      unit: 'turns/s',
      atLeast: 500_000,
    },
    {
      key: 'verifyWithFiles',
      what: "  with the players' files beside it",
      value: beside!,
      unit: 'turns/s',
    },
  ];
}

export function simulation(): Promise<Figure[]> {
  return inFolder(async (out) => {
    const run = async (
      games: number,
      workers: number,
    ): Promise<{ rate: number; megabytes: number }> => {
      const args = [
        'simulate',
        'pebbles',
        '--players',
        '3',
        ...EXAMPLE_BAGS,
        '--games',
        `${games}`,
        '--workers',
        `${workers}`,
        '--out',
        out,
      ];
      const { seconds, megabytes } = await runCommand(args);
      return { rate: games / seconds, megabytes };
    };
    const pairs = [];
    while (pairs.length < 3) pairs.push([await run(100_000, 1), await run(100_000, 2)] as const);
    const growth = (await run(500_000, 2)).megabytes / pairs[0]![1].megabytes;
    return [
      {
        key: 'simulate',
        what: 'cairn simulate: three-player Pebble matches on one thread',
        value: median(pairs.map(([one]) => one.rate)),
        unit: 'matches/s',
        atLeast: 2000,
      },
      {
        key: 'simulateRatio',
        what: '  two threads, against one',
        value: median(pairs.map(([one, two]) => two.rate / one.rate)),
        unit: 'times',
        atLeast: 1.7,
      },
      {
        key: 'simulateGrowth',
        what: '  peak memory with 500,000 matches, against 100,000',
        value: growth,
        unit: 'times',
        atMost: 1.1,
      },
    ];
  });
}
