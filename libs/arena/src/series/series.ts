import { MAX_SEED_LENGTH, type Game } from '@cairn/engine';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isBot } from '../bots/named';
import { playShift, type Played, type Series } from './shift';

export const MAX_GAMES = 1_000_000_000;
export const MAX_THREADS = 64;
/** A match's seed is the series', a dash and a number. */
export const MAX_SERIES_SEED_LENGTH = MAX_SEED_LENGTH - 20;
/** A shift of built-in strategies is sized to take about this long, so that progress shows and Ctrl-C is heard. */
const SHIFT_MS = 100;
/** A bot that is a module lasts for one shift. Their length is fixed, so that threads change nothing that it sees. */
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
  { name, threads = availableParallelism(), stopped }: Pool,
): AsyncGenerator<Played[]> {
  const hasBots = series.strategies.some(isBot);
  const pool =
    name !== undefined && threads > 1 ? await openPool(name, series, threads) : undefined;
  const play = (from: number, to: number): Promise<Played[]> =>
    pool?.run([from, to], { name: 'play' }) ??
    setImmediate().then(() => playShift(game, series, from, to));
  const ahead = pool ? 3 * threads : 1;
  const underWay: Promise<Played[]>[] = [];
  const interrupted = new Promise<undefined>((resolve) =>
    stopped?.addEventListener('abort', () => resolve(undefined)),
  );
  const startedAtMs = performance.now();
  try {
    for (let next = 1, done = 0; done < series.games && !stopped?.aborted;) {
      const size = hasBots
        ? BOT_SHIFT
        : Math.ceil(
            ((done + 1) * SHIFT_MS) /
              (performance.now() - startedAtMs + SHIFT_MS) /
              (pool ? threads : 1),
          );
      for (; next <= series.games && underWay.length < ahead; next += size) {
        underWay.push(play(next, Math.min(next + size - 1, series.games)));
        // Its failure is met in its turn.
        underWay.at(-1)!.catch(() => undefined);
      }
      const shift = await (hasBots
        ? Promise.race([underWay.shift()!, interrupted])
        : underWay.shift()!);
      done += shift?.length ?? 0;
      if (shift) yield shift;
    }
  } finally {
    await pool?.destroy();
  }
}

async function openPool(
  name: string,
  series: Series,
  threads: number,
): Promise<import('piscina').Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: join(__dirname, 'arena.task.js'),
    workerData: { name, series },
    minThreads: threads,
    maxThreads: threads,
    idleTimeout: Infinity,
  });
}
