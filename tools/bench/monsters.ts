import { gridMap } from '@cairn/games';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  inFolder,
  median,
  medianOf,
  onServices,
  peakMegabytes,
  runPlay,
  timePlay,
  type Figure,
  type Run,
} from './measure';

const ENDED = { status: 'ended' };

function writeGrid(folder: string, side: number): string {
  const path = join(folder, `${side}.txt`);
  writeFileSync(path, gridMap(side, side));
  return path;
}

/** The original exercise's map of 6,763 cities if it is available, or else a grid of 6,724. */
export function largeMap(): string {
  const samples = process.env['CAIRN_SAMPLES'];
  return samples ? readFileSync(join(samples, 'monsters/map.txt'), 'utf8') : gridMap(82, 82);
}

function full(): Promise<Figure[]> {
  return inFolder(async (folder) => {
    const samples = process.env['CAIRN_SAMPLES'];
    writeFileSync(join(folder, 'map.txt'), largeMap());
    const args = ['monsters', join(folder, 'map.txt'), '--monsters', '2000'];
    const local = await medianOf(9, () => timePlay([...args, '--local'], ENDED));
    const services = await medianOf(5, () => timePlay(args, { ...ENDED, mode: 'services' }));
    return [
      {
        key: 'monstersLocalSeconds',
        what: `Monsters: 2,000 on ${samples ? 'map.txt' : 'a grid'} with --local`,
        value: local,
        unit: 's',
        atMost: 1,
      },
      {
        key: 'monstersSeconds',
        what: 'Monsters: the same on the services',
        value: services,
        unit: 's',
        atMost: 20,
      },
    ];
  });
}

/** Each monster makes few moves, so that both maps are measured while they are crowded. */
function growth(): Promise<Figure[]> {
  return inFolder((folder) =>
    onServices(async (redis, services, url) => {
      await redis.config('SET', 'slowlog-log-slower-than', '1000', 'slowlog-max-len', '100000');
      const small = [writeGrid(folder, 82), '--monsters', '2000'];
      const large = [writeGrid(folder, 260), '--monsters', '20000'];
      const play = (size: string[]): Promise<Run> =>
        runPlay(['monsters', ...size, '--max-moves', '10', '--redis', url], ENDED);
      const ratios: number[] = [];
      await play(small);
      while (ratios.length < 3)
        ratios.push((await play(small)).movesPerSecond / (await play(large)).movesPerSecond);

      const whole = await runPlay(['monsters', ...large, '--local'], ENDED);
      const peaks = [
        whole.megabytes,
        (await play(large)).megabytes,
        ...(await Promise.all(services.map(peakMegabytes))),
      ];
      const slowlog = (await redis.slowlog('GET', -1)) as [
        id: number,
        at: number,
        microseconds: number,
      ][];
      const longestMs = slowlog.reduce(
        (most, [, , microseconds]) => Math.max(most, microseconds / 1000),
        1,
      );
      return [
        {
          key: 'monstersGrowthRatio',
          what: 'Monsters: a move with ten times the cities and monsters',
          value: median(ratios),
          unit: 'times',
          atMost: 1.5,
        },
        {
          key: 'monstersMegabytes',
          what: 'Monsters: the peak memory of any process at that size',
          value: Math.max(...peaks),
          unit: 'MB',
          atMost: 500,
        },
        {
          key: 'monstersLongestCommandMs',
          what: "Monsters: Redis's longest command, loading included",
          value: longestMs,
          unit: 'ms',
          atMost: 50,
        },
      ];
    }),
  );
}

export const monstersFigures = { monsters: full, 'monsters-growth': growth };
