import { defaultNames, gameFrom, Match, playLocally, type Step } from '@cairn/engine';
import { pebbles } from '.';
import type { Pebbles } from './rules';

export const game = gameFrom<Pebbles>(pebbles);

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, at) => from + at);

export interface Setting {
  players?: number;
  bags?: number[][];
  strategy?: string;
  maxTurns?: number;
  seed?: string;
}

/** A new match, by default of three players on the usual bags. */
export function newMatch(setting: Setting = {}): Match<Pebbles> {
  const { players = 3, strategy = 'odds', maxTurns = 0, seed = 'seed' } = setting;
  const { bags = [range(1, 100), range(1, 100), range(1, 100)] } = setting;
  const seats = defaultNames(players).map((name) => ({ name, strategy }));
  return new Match(game, {
    matchId: 'test',
    game: 'pebbles',
    gameVersion: 1,
    seed,
    seats,
    config: { bags, maxTurns },
  });
}

export function play(match: Match<Pebbles>): Generator<Step<Pebbles>> {
  return playLocally(
    match,
    match.header.seats.map(({ strategy }) => game.strategies.get(strategy)!),
  );
}
