// What each thread of a series runs.
import { workerData } from 'node:worker_threads';
import { gameNamed } from '../own-game';
import { playShift, type Played, type Series } from './shift';

const { name, series } = workerData as { name: string; series: Series };
const game = gameNamed(name);

export function play([from, to]: [number, number]): Promise<Played[]> {
  return playShift(game, series, from, to);
}
