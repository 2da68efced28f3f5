import type { Figure } from './measure';
import { measureRemote, REMOTE_GAMES } from './remote';

const LOADS = [
  ['pebbles', 50],
  ['pebbles', 1],
  ['connectFour', 50],
] as const;

/** Where the processor time of a remote seat's move goes, and how much memory the services need for it. */
export async function remoteCosts(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [game, matches] of LOADS) {
    const { turnsPerSecond, cpuUs, peakMegabytes } = await measureRemote(
      REMOTE_GAMES[game],
      matches,
    );
    const key = `remote-${game}-${matches}`;
    figures.push(
      {
        key,
        what: `Remote seats: ${game}, ${matches} at once`,
        value: turnsPerSecond,
        unit: 'turns/s',
      },
      ...Object.entries(cpuUs).map(([name, value]) => ({
        key: `${key}-${name}Us`,
        what: `  processor time of a turn: ${name}`,
        value,
        unit: 'µs',
      })),
      {
        key: `${key}-megabytes`,
        what: '  peak memory of the largest service',
        value: peakMegabytes,
        unit: 'MB',
        atMost: 250,
      },
    );
  }
  return figures;
}
