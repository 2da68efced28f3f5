import type { Game } from '@cairn/engine';
import { pebbles } from './pebbles';

/** Every game that the services and the command will run. */
export const games: readonly Game[] = [pebbles];

/** A listed game, if this release has it at that version. */
export function findGame(name: string, version: number): Game | undefined {
  return games.find(({ rules }) => rules.name === name && rules.version === version);
}
