import { gameFrom, type DefinitionOf, type Game } from '@cairn/engine';
import { colors } from './colors';
import { monsters } from './monsters';
import { pebbles } from './pebbles';
import { sheriff } from './sheriff';
import { twoThirds } from './two-thirds';

export { gridMap } from './monsters/grid';
export type { Direction } from './monsters/map';
export * from './monsters/program';

/** The games that Cairn ships. Each is written with `defineGame`, as a user's game is. */
export const definitions: readonly DefinitionOf[] = [pebbles, twoThirds, sheriff, colors, monsters];

export const games: readonly Game[] = definitions.map((definition) => gameFrom(definition));

/** A shipped game, if this release has it at that version. */
export function findGame(name: string, version: number): Game | undefined {
  return games.find((game) => game.name === name && game.version === version);
}
