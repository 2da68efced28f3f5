import { findGame } from '@cairn/games';
import { defaultRoles } from '@cairn/launcher';
import { pause } from '@cairn/service';
import { countLiveMatches, createMatch } from '@cairn/store';
import { MEASURE_MS, WARM_UP_MS } from './load';
import { headerOf, medianOf, onServices, timePlay, type Figure } from './measure';

const LARGEST = ['sheriff', '--players', '7', '--rounds', '5', '--seed', 'bench'];

/** Keeps 100 matches live, and counts those that end. */
function hundredAtOnce(): Promise<number> {
  return onServices(
    async (redis) => {
      async function keepFull(forMs: number): Promise<number> {
        let made = 0;
        for (
          const untilMs = performance.now() + forMs;
          performance.now() < untilMs;
          await pause(20)
        ) {
          const missing = Array.from({ length: 100 - (await countLiveMatches(redis)) }, () =>
            headerOf('sheriff', 4, 'bribed', { rounds: 5 }),
          );
          await Promise.all(
            missing.map((header) => createMatch(redis, findGame('sheriff', 1)!, header)),
          );
          made += missing.length;
        }
        return made;
      }
      // The first hundred matches end together, so counting starts once the endings have spread out.
      await keepFull(3 * WARM_UP_MS);
      return (1000 * (await keepFull(6 * MEASURE_MS))) / (6 * MEASURE_MS);
    },
    { roles: defaultRoles(2), fsync: 'everysec' },
  );
}

export async function sheriff(): Promise<Figure[]> {
  const services = await medianOf(9, () => timePlay(LARGEST, { status: 'won', mode: 'services' }));
  const local = await medianOf(9, () => timePlay([...LARGEST, '--local'], { status: 'won' }));
  return [
    {
      key: 'sheriffMatches',
      what: 'Sheriff: 4 players and 5 rounds, 100 matches at once',
      value: await hundredAtOnce(),
      unit: 'matches/s',
    },
    {
      key: 'sheriffSeconds',
      what: 'Sheriff: 7 players and 5 rounds, from command to ranking',
      value: services,
      unit: 's',
      atMost: 2,
    },
    {
      key: 'sheriffLocalSeconds',
      what: 'Sheriff: the same with --local',
      value: local,
      unit: 's',
      atMost: 0.3,
    },
  ];
}
