import type { Game } from '@cairn/engine';
import { colors } from './colors';
import { monsters } from './monsters';
import { pebbles } from './pebbles';
import { sheriff } from './sheriff';
import { twoThirds } from './two-thirds';

export { gridMap } from './monsters/grid';
export * from './monsters/program';

/** Every game that the services and the command will run. */
export const games: readonly Game[] = [pebbles, twoThirds, sheriff, colors, monsters];

/** A listed game, if this release has it at that version. */
export function findGame(name: string, version: number): Game | undefined {
  return games.find(({ rules }) => rules.name === name && rules.version === version);
}
