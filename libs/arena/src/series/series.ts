import { MAX_SEED_LENGTH, type Game } from '@cairn/engine';
import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { BroadcastChannel } from 'node:worker_threads';
import { isBot } from '../bots/strategies';
import { playBatch, type PlayedMatch, type Series } from './batch';
import type { SeriesResult } from './results';

export const MAX_GAMES = 1_000_000_000;
export const MAX_THREADS = 64;
/** A match's seed is the seed of its series, followed by a dash and a number. */
export const MAX_SERIES_SEED_LENGTH = MAX_SEED_LENGTH - 20;
/** A batch without bots is sized to take about this long, so that progress shows and Ctrl-C is noticed. */
const BATCH_MS = 100;
/**
 * A module bot's process lives for one batch. The size of such a batch depends only on its first
 * match number, so the number of threads does not affect what a bot sees.
 */
const MAX_BOT_BATCH = 24;

export interface RunOptions {
  /** The game's name or path, which threads load it by. Without it, all matches are played on this thread. */
  name?: string;
  threads?: number;
  /** Ends the series early, with the matches so far. */
  stopped?: AbortSignal;
}

/** A `Simulation` or a `Tournament`. */
export interface Statistics<Totals> {
  add(played: PlayedMatch): void;
  result(): Totals;
}

/** Plays a series and returns its result. `onBatch` is called with the matches, in order, as they finish. */
export async function runSeries<Totals>(
  game: Game,
  series: Series,
  statistics: Statistics<Totals>,
  options: RunOptions,
  onBatch?: (batch: PlayedMatch[]) => Promise<void>,
): Promise<Totals & Pick<SeriesResult, 'game' | 'seed' | 'seconds'>> {
  const startedAtMs = performance.now();
  for await (const batch of playSeries(game, series, options)) {
    for (const played of batch) statistics.add(played);
    await onBatch?.(batch);
  }
  const seconds = Math.round(performance.now() - startedAtMs) / 1000;
  return { game: game.name, seed: series.seed, ...statistics.result(), seconds };
}

/** Plays a series, and yields its matches in order, in batches. */
async function* playSeries(
  game: Game,
  series: Series,
  { name, threads = availableParallelism(), stopped = new AbortController().signal }: RunOptions,
): AsyncGenerator<PlayedMatch[]> {
  const hasBots = series.strategies.some(isBot);
  const pool =
    name !== undefined && threads > 1 ? await openPool(name, series, threads, stopped) : undefined;
  const play = (range: [number, number]): Promise<PlayedMatch[]> =>
    pool?.run(range, { name: 'play' }) ??
    setImmediate().then(() => playBatch(game, series, range, stopped));
  const parallelism = pool ? threads : 1;
  const pending: Promise<PlayedMatch[]>[] = [];
  const startedAtMs = performance.now();
  let [next, done] = [1, 0];
  try {
    do {
      while (
        next <= series.games &&
        pending.length < 2 * parallelism - Number(!pool) &&
        !stopped.aborted
      ) {
        const perMs = (done + 1) / (performance.now() - startedAtMs + BATCH_MS) / parallelism;
        const size = Math.ceil(hasBots ? Math.min(next / 4, MAX_BOT_BATCH) : perMs * BATCH_MS);
        pending.push(play([next, Math.min((next += size) - 1, series.games)]));
        // This prevents an unhandled rejection. The error is thrown when the batch is awaited below.
        pending.at(-1)!.catch(() => undefined);
      }
      const batch = (await pending.shift()) ?? [];
      done += batch.length;
      yield batch;
    } while (pending.length > 0 || (next <= series.games && !stopped.aborted));
  } finally {
    // When a series fails, a thread may still answer as it is ended. Piscina reports that as an error
    // event, which would crash the process and hide the real cause.
    await pool?.on('error', () => undefined).destroy();
  }
}

async function openPool(
  name: string,
  series: Series,
  threads: number,
  stopped: AbortSignal,
): Promise<import('piscina').Piscina> {
  const { Piscina } = await import('piscina');
  const channel = new BroadcastChannel(randomUUID());
  channel.unref();
  stopped.addEventListener('abort', () => channel.postMessage('stop'));
  const workerData = { name, series, channel: channel.name };
  return new Piscina({
    filename: join(__dirname, 'arena.task.js'),
    workerData,
    minThreads: threads,
    maxThreads: threads,
    idleTimeout: Infinity,
  });
}
