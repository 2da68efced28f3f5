// What each thread of a series runs.
import { BroadcastChannel, workerData } from 'node:worker_threads';
import { gameNamed } from '../own-game';
import { playShift, type Played, type Series } from './shift';

const { name, series, channel } = workerData as { name: string; series: Series; channel: string };
const game = gameNamed(name);
const stop = new AbortController();
new BroadcastChannel(channel).onmessage = () => stop.abort();

export function play(range: [number, number]): Promise<Played[]> {
  return playShift(game, series, range, stop.signal);
}
