import { findGame } from '@cairn/games';
import { pause } from '@cairn/service';
import { createMatch, readLog, readSummary, type Redis } from '@cairn/store';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  EXAMPLE_BAGS,
  inFolder,
  median,
  medianOf,
  onServices,
  peakMegabytes,
  timePlay,
  unwinnable,
  type Figure,
} from './measure';

const weights = (count: number, from: number): number[] =>
  Array.from({ length: count }, (_, at) => from + (at % 100));

/** Plays a match that nobody can win to its turn limit, and returns its turns a second. */
async function playUnwinnable(
  redis: Redis,
  players: number,
  pebbles: number,
  maxTurns: number,
): Promise<number> {
  const header = unwinnable({ seats: players, pebbles, maxTurns });
  const { matchId } = header;
  await createMatch(redis, findGame('pebbles', 1)!, header);
  let status;
  while ((status = (await readSummary(redis, matchId))?.status) === 'running') await pause(100);
  if (status !== 'limit') throw new Error(`The match ended as ${status}.`);

  // The times in the log do not include loading the bags.
  const [first] = (await readLog(redis, matchId, 0)).entries;
  const [last] = (await readLog(redis, matchId, players + maxTurns - 1)).entries;
  if (first?.kind !== 'act' || last?.kind !== 'act') throw new Error('The log is incomplete.');
  return (maxTurns / (last.atMs - first.atMs)) * 1000;
}

async function example(): Promise<Figure[]> {
  const args = ['pebbles', '--players', '4', ...EXAMPLE_BAGS];
  const value = await medianOf(9, () => timePlay(args, { status: 'won', mode: 'services' }));
  return [
    {
      key: 'exampleSeconds',
      what: 'Pebbles: the example, from command to winner',
      value,
      unit: 's',
      atMost: 2,
    },
  ];
}

function bagSize(): Promise<Figure[]> {
  return onServices(async (redis) => {
    const rates = { small: [] as number[], large: [] as number[] };
    await playUnwinnable(redis, 4, 100, 10_000);
    for (let round = 0; round < 5; round++) {
      rates.small.push(await playUnwinnable(redis, 4, 100, 20_000));
      rates.large.push(await playUnwinnable(redis, 4, 1_000_000, 20_000));
    }
    const value = median(rates.small.map((rate, round) => rate / rates.large[round]!));
    return [
      {
        key: 'bagSizeRatio',
        what: 'Pebbles: a turn with 1,000,000 pebbles a bag, against 100',
        value,
        unit: 'times',
        atMost: 1.5,
      },
    ];
  });
}

function crowd(): Promise<Figure[]> {
  return inFolder(async (folder) => {
    const bag = join(folder, 'bag.csv');
    writeFileSync(bag, weights(11_000, 1).join());
    const args = [
      'pebbles',
      '--players',
      '1000',
      '--bags',
      bag,
      bag,
      bag,
      '--strategy',
      'random',
      '--max-turns',
      '100000',
    ];
    const value = await timePlay(args, { mode: 'services', turns: 100_000 });
    return [
      {
        key: 'thousandPlayersSeconds',
        what: 'Pebbles: 1,000 players and 100,000 turns, from command to exit',
        value,
        unit: 's',
      },
    ];
  });
}

function memory(): Promise<Figure[]> {
  return onServices(async (redis, services) => {
    const value = await playUnwinnable(redis, 100, 1100, 1_000_000);
    const figures: Figure[] = [
      { key: 'hundredSeats', what: 'Pebbles: one match of 100 players', value, unit: 'turns/s' },
    ];
    for (const role of new Set(services.map(({ role }) => role))) {
      const peaks = await Promise.all(
        services.filter((service) => service.role === role).map(peakMegabytes),
      );
      const what = `Pebbles: a ${role} service's peak memory over 1,000,000 turns`;
      figures.push({
        key: `${role}Megabytes`,
        what,
        value: Math.max(...peaks),
        unit: 'MB',
        atMost: 200,
      });
    }
    return figures;
  });
}

export const pebblesFigures = { example, 'bag-size': bagSize, crowd, memory };
