import {
  MAX_GAMES,
  MAX_THREADS,
  newSeries,
  readEntrants,
  runSeries,
  Simulation,
  Tournament,
  withSeatsFor,
  type RunOptions,
  type SimulateResult,
  type TournamentResult,
} from '@cairn/arena';
import { wholeNumber, type Strategy } from '@cairn/engine';
import {
  loadGame,
  nameStrategy,
  planMatch,
  readSettings,
  warn,
  type MatchOptions,
} from './prepare';

export interface SimulateOptions extends MatchOptions {
  /** How many matches to play. */
  games: number;
  /** How many threads to use. The default is one for each core. */
  workers?: number;
}

export interface TournamentOptions extends Omit<SimulateOptions, 'strategies'> {
  /** From 2 to 64 strategies. To name one, write `'NAME=STRATEGY'` or `{ name, strategy }`. */
  entrants: (string | Strategy | { name: string; strategy: string | Strategy })[];
}

/** Plays many matches. It uses all cores, unless the game or a strategy is given as a value. */
export async function simulate(options: SimulateOptions): Promise<SimulateResult> {
  const game = await loadGame(options.game);
  const settings = { ...readSettings(game, options), games: readGames(options) };
  const series = newSeries(game, await planMatch(game, options.options), settings, warn);
  return runSeries(game, series, new Simulation(series), threadsFor(options, options.strategies));
}

/**
 * Ranks strategies over many matches, with the seats rotated. Unless `options` fix the number of seats,
 * there is one for each entrant, within the game's limits. It uses threads as `simulate` does.
 */
export async function tournament(options: TournamentOptions): Promise<TournamentResult> {
  const game = await loadGame(options.game);
  const list = (options.entrants ?? []).map((entrant, index) =>
    typeof entrant === 'object'
      ? { name: entrant.name, strategy: nameStrategy(game, entrant.strategy, index) }
      : nameStrategy(game, entrant, index),
  );
  const entrants = readEntrants(game, list, 'entrants', warn);
  const settings = { ...readSettings(game, options), games: readGames(options), entrants };
  const plan = await planMatch(game, withSeatsFor(entrants.length, game, options.options ?? {}));
  const series = newSeries(game, plan, settings, warn);
  const names = entrants.map(({ name }) => name);
  const strategies = options.entrants.map((it) => (typeof it === 'object' ? it.strategy : it));
  return runSeries(game, series, new Tournament(series, names), threadsFor(options, strategies));
}

function readGames({ games }: SimulateOptions): number {
  return wholeNumber(`${games}`, 'games', 1, MAX_GAMES);
}

/** A function cannot be sent to another thread, so threads are used only if everything has a name. */
function threadsFor({ game, workers }: SimulateOptions, strategies: unknown[] = []): RunOptions {
  const hasFunction = strategies.some((strategy) => typeof strategy === 'function');
  const threads =
    workers === undefined ? undefined : wholeNumber(`${workers}`, 'workers', 1, MAX_THREADS);
  return { name: typeof game === 'string' && !hasFunction ? game : undefined, threads };
}
