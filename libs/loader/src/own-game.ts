import {
  checkDefinition,
  gameFrom,
  InputError,
  quote,
  type DefinitionOf,
  type FindGame,
  type Game,
  type Probes,
} from '@cairn/engine';
import { findGame, games, roster } from '@cairn/games';

const warnings = new Set<string>();

/** A definition is read several times in one program, and its author needs to hear each warning only once. */
function warnOnce(message: string): void {
  if (!warnings.has(message)) process.emitWarning(message);
  warnings.add(message);
}

export const isShipped = (name: string): boolean =>
  [...games, roster].some((game) => game.name === name);

/** Makes the game of a user's definition. Throws an `InputError` that says what is wrong with it. */
export function ownGame(definition: unknown): Game {
  const game = gameFrom(definition as DefinitionOf, warnOnce);
  if (!isShipped(game.name)) return game;
  throw new InputError('this is no game: name: a built-in game has that name');
}

/** Runs every check on a user's definition. It throws at the first fault, and otherwise returns the names of the checks. */
export function checkOwnGame(definition: unknown, probes: Probes = {}): string[] {
  ownGame(definition);
  return checkDefinition(definition as DefinitionOf, probes, warnOnce);
}

/** Finds a record's game among the shipped games and `own`. If `own` is the wrong game, the error names both. */
export function findGameOr(own: Game | undefined): FindGame {
  return (name, version) => {
    if (own?.name === name && own.version === version) return own;
    if (!own || isShipped(name)) return findGame(name, version);
    throw new InputError(
      `the record is of version ${version} of ${quote(name)}, but the game that was given is version ${own.version} of ${quote(own.name)}`,
    );
  };
}
