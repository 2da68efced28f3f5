import { medianOf, timePlay, type Figure } from './measure';

const LARGEST = ['sheriff', '--players', '7', '--rounds', '5', '--seed', 'bench'];

export async function sheriff(): Promise<Figure[]> {
  const services = await medianOf(9, () => timePlay(LARGEST, { status: 'won', mode: 'services' }));
  const local = await medianOf(9, () => timePlay([...LARGEST, '--local'], { status: 'won' }));
  return [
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
