// This is the entry point of each worker thread of a series.
import { gameNamed } from '@cairn/loader';
import { BroadcastChannel, workerData } from 'node:worker_threads';
import { playBatch, type PlayedMatch, type Series } from './batch';

const { name, series, channel } = workerData as { name: string; series: Series; channel: string };
const game = gameNamed(name);
const stop = new AbortController();
new BroadcastChannel(channel).onmessage = () => stop.abort();

export async function play(range: [number, number]): Promise<PlayedMatch[]> {
  return playBatch(await game, series, range, stop.signal);
}
