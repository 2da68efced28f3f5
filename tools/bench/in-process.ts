import { Match, playLocally } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { unwinnable } from './measure';

/** Measures the turns a second of the rules and the `random` strategy, without writing a record. */
export function playInProcess(turns = 3_000_000): number {
  const game = findGame('pebbles', 1)!;
  const match = new Match(game, unwinnable({ maxTurns: turns }));
  const steps = playLocally(match, Array(match.names.length).fill(game.strategies.get('random')));
  const startedAtMs = performance.now();
  while (!steps.next().done);
  return (1000 * match.turns) / (performance.now() - startedAtMs);
}
