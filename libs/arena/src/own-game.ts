import {
  checkDefinition,
  describeThrown,
  gameFrom,
  InputError,
  quote,
  type DefinitionOf,
  type FindGame,
  type Game,
  type Probes,
} from '@cairn/engine';
import { findGame, games } from '@cairn/games';
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const warnings = new Set<string>();

/** A definition is read several times in one program, and its author needs to hear each warning only once. */
function warnOnce(message: string): void {
  if (!warnings.has(message)) process.emitWarning(message);
  warnings.add(message);
}

const isShipped = (name: string): boolean => games.some((game) => game.name === name);

/** Whether a game is named by the path of a module. */
export const isGamePath = (text: string): boolean => /\.[cm]?js$/i.test(text);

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

/** Loads the module of a user's game. Its default export is the definition, and it may also export `probes`. */
export function loadGameModule(path: string): { game: Game; definition: unknown; probes?: Probes } {
  if (!statSync(path, { throwIfNoEntry: false })) throw new InputError(`${path}: no such file`);
  try {
    const loaded = createRequire(resolve(path))(resolve(path));
    const definition: unknown = loaded.default ?? loaded;
    return { game: ownGame(definition), definition, probes: loaded.probes };
  } catch (error) {
    const hint = error instanceof SyntaxError ? `; node --check ${path} shows where` : '';
    throw new InputError(`${path}: ${describeThrown(error)}${hint}`);
  }
}

/** Finds a shipped game by its name, or loads a user's game by its path. */
export function gameNamed(text: string): Game {
  const shipped = games.find(({ name }) => name === text.toLowerCase());
  if (shipped) return shipped;
  if (isGamePath(text)) return loadGameModule(text).game;
  throw new InputError(
    `there is no game '${text}'; there are ${games.map(({ name }) => name).join(', ')}, or give the path of a .mjs module`,
  );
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
