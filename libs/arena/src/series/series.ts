import { MAX_SEED_LENGTH, type Game } from '@cairn/engine';
import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { BroadcastChannel } from 'node:worker_threads';
import { isBot } from '../bots/named';
import { playShift, type Played, type Series } from './shift';

export const MAX_GAMES = 1_000_000_000;
export const MAX_THREADS = 64;
/** A match's seed is the series', a dash and a number. */
export const MAX_SERIES_SEED_LENGTH = MAX_SEED_LENGTH - 20;
/** A shift of built-in strategies is sized to take about this long, so that progress shows and Ctrl-C is heard. */
const SHIFT_MS = 100;
/** A bot that is a module lasts for one shift. Those grow up to this length by their numbers alone, so that threads change nothing that it sees. */
const BOT_SHIFT = 24;

export interface Pool {
  /** The game's name or path, by which threads find it. Without it, the matches are played on this thread. */
  name?: string;
  threads?: number;
  /** Ends the series early, with the matches so far. */
  stopped?: AbortSignal;
}

/** Plays a series, and gives its matches in order, a shift at a time. */
export async function* playSeries(
  game: Game,
  series: Series,
  { name, threads = availableParallelism(), stopped = new AbortController().signal }: Pool,
): AsyncGenerator<Played[]> {
  const hasBots = series.strategies.some(isBot);
  const pool =
    name !== undefined && threads > 1 ? await openPool(name, series, threads, stopped) : undefined;
  const play = (range: [number, number]): Promise<Played[]> =>
    pool?.run(range, { name: 'play' }) ??
    setImmediate().then(() => playShift(game, series, range, stopped));
  const lanes = pool ? threads : 1;
  const underWay: Promise<Played[]>[] = [];
  const startedAtMs = performance.now();
  let [next, done] = [1, 0];
  try {
    do {
      while (
        next <= series.games &&
        underWay.length < 2 * lanes - Number(!pool) &&
        !stopped.aborted
      ) {
        const perMs = (done + 1) / (performance.now() - startedAtMs + SHIFT_MS) / lanes;
        const size = Math.ceil(hasBots ? Math.min(next / 4, BOT_SHIFT) : perMs * SHIFT_MS);
        underWay.push(play([next, Math.min((next += size) - 1, series.games)]));
        // Its failure is met in its turn.
        underWay.at(-1)!.catch(() => undefined);
      }
      const shift = (await underWay.shift()) ?? [];
      done += shift.length;
      yield shift;
    } while (underWay.length > 0 || (next <= series.games && !stopped.aborted));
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
