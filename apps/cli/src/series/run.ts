import {
  botSeats,
  isBot,
  MAX_GAMES,
  MAX_SERIES_SEED_LENGTH,
  playSeries,
  type PlayedMatch,
  type RunOptions,
  type Series,
} from '@cairn/arena';
import {
  counted,
  newMatchIdentity,
  grouped,
  headerFor,
  InputError,
  wholeNumber,
  type Game,
  type OptionValues,
} from '@cairn/engine';
import { Presets, SingleBar } from 'cli-progress';
import { join } from 'node:path';
import { onInterrupt } from '../exit';
import { withHost } from '../io/host';
import { say, sayJson, warn } from '../io/terminal';
import { readOptions } from '../play/options';
import { SeriesFolder } from './folder';

const DEFAULT_GAMES = 1000;
const MAX_KEPT = 10_000;

/** A series as the user asked for it. */
export interface Planned extends RunOptions {
  game: Game;
  name: string;
  series: Series;
  id: string;
  out?: string;
  json?: boolean;
}

/** With `entrants`, those strategies rotate through the seats. */
export async function planSeries(
  game: Game,
  values: OptionValues,
  entrants?: string[],
): Promise<Planned> {
  const options = readOptions(game, values, MAX_SERIES_SEED_LENGTH);
  const games = wholeNumber(`${values['games'] ?? DEFAULT_GAMES}`, '--games', 1, MAX_GAMES);
  const keep = readKept((values['keep'] as string[] | undefined) ?? [], games);
  const { min, max } = game.rules.seats;
  const seats =
    entrants ??
    (options.strategies && options.strategies.length > 1 ? options.strategies : undefined);
  // Unless something else says how many play, all who are named do.
  const players =
    values['players'] ??
    (seats && values['file'] === undefined
      ? `${Math.min(Math.max(seats.length, min), max)}`
      : undefined);
  const { value: plan } = await withHost((host) =>
    game.command.plan({ ...values, players }, host, 'local'),
  );

  const fresh = newMatchIdentity(game, new Date().toISOString());
  const seated = headerFor(game, plan, {
    ...fresh,
    strategies: entrants?.slice(0, plan.names.length) ?? options.strategies,
  });
  botSeats(seated);
  const strategies = entrants ?? seated.seats.map(({ strategy }) => strategy);
  const moveTimeoutMs = strategies.some(isBot) ? options.moveTimeoutMs : undefined;
  const series = {
    plan,
    seed: options.seed ?? plan.seed ?? fresh.seed,
    games,
    strategies,
    rotates: !!entrants,
    moveTimeoutMs,
    keep,
  };
  const threads = values['workers'] === undefined ? undefined : options.workers;
  return {
    game,
    series,
    id: fresh.matchId,
    name: values['gameName'] as string,
    threads,
    out: options.out,
    json: options.json,
  };
}

/** Match numbers, and ranges such as 1-10. */
function readKept(lists: string[], games: number): Set<number> {
  const kept = new Set<number>();
  for (const part of lists.flatMap((list) => list.split(','))) {
    const ends =
      part.trim().toLowerCase() === 'all' ? ['1', `${games}`] : part.split(/(?<=\d\s*)-(.*)/, 2);
    const [from = 1, to = from] = ends.map((end) =>
      wholeNumber(end, 'a match in --keep', 1, games),
    );
    if (kept.size + Math.abs(to - from) >= MAX_KEPT)
      throw new InputError(`--keep takes at most ${grouped(MAX_KEPT)} matches`);
    for (let number = Math.min(from, to); number <= Math.max(from, to); number++) kept.add(number);
  }
  return kept;
}

/** How one kind of series gives its result. */
interface Wording<Result> {
  kind: string;
  /** Of the entrants. */
  names: string[];
  csv(result: Result): unknown[][];
  text(result: Result): string;
}

/** Plays a series into a tally, and writes and prints the result. Ctrl-C gives that of the matches so far. */
export async function runSeries<Result extends { games: number; turns: number }>(
  { game, series, id, out, json, ...pool }: Planned,
  tally: { add(played: PlayedMatch): void; result(): Result },
  { kind, names, csv, text }: Wording<Result>,
): Promise<void> {
  const folder = new SeriesFolder(
    out ?? join('out', `${kind}-${id}`),
    game,
    pool.name,
    series,
    names,
  );
  const bar = new SingleBar(
    {
      format: '{bar} {value} of {total} matches, {eta_formatted} left',
      clearOnComplete: true,
      barsize: 30,
    },
    Presets.shades_classic,
  );
  const startedAtMs = performance.now();
  bar.start(series.games, 0);
  try {
    for await (const batch of playSeries(game, series, { ...pool, stopped: onInterrupt() })) {
      for (const played of batch) tally.add(played);
      await folder.add(batch);
      bar.increment(batch.length);
    }
  } finally {
    bar.stop();
  }

  const seconds = Math.round(performance.now() - startedAtMs) / 1000;
  const result = tally.result();
  const whole = { game: game.rules.name, seed: series.seed, ...result, seconds, out: folder.path };
  folder.finish(whole, csv(result));
  folder.warnings.forEach((warning) => warn(warning));
  if (json) return sayJson(whole);
  const heading = `${counted(result.games, 'match', 'matches')} of ${whole.game} and ${counted(result.turns, 'turn')} in ${seconds.toFixed(1)} s, with the seed ${series.seed}`;
  await say(`${heading}\n\n${text(result)}\n\noutput: ${folder.path}`);
}
