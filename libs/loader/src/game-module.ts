import { describeThrown, InputError, type Game, type Probes } from '@cairn/engine';
import { games } from '@cairn/games';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { importModule } from './import-module';
import { ownGame } from './own-game';
import { isFile, readSources } from './sources';

const LOAD_WITHIN_MS = 30_000;

/** A module whose default export is a game's definition. It may also export `probes` for `cairn check`. */
export interface GameModule {
  game: Game;
  definition: unknown;
  probes?: Probes;
}

/** Whether a game is named by the path of a module. */
export const isGamePath = (text: string): boolean => /\.[cm]?[jt]s$/i.test(text);

/** Loads a user's game. Throws an `InputError` that names the file and the cause. */
export async function importGame(path: string): Promise<GameModule> {
  const loaded = new AbortController();
  const tooSlow = setTimeout(LOAD_WITHIN_MS, undefined, { signal: loaded.signal }).then(() => {
    throw new InputError(`it has not finished loading after ${LOAD_WITHIN_MS / 1000} s`);
  });
  try {
    const sources = readSources(existing(path));
    return gameOf(await Promise.race([importModule(sources), tooSlow]), sources.hash);
  } catch (error) {
    throw loadError(path, error);
  } finally {
    tooSlow.catch(() => undefined);
    loaded.abort();
  }
}

/** Like `importGame`, for a caller that cannot wait. It cannot load a module that has a top-level `await`. */
function requireGame(path: string): GameModule {
  try {
    const file = existing(path);
    return gameOf(createRequire(file)(file), readSources(file).hash);
  } catch (error) {
    throw loadError(path, error);
  }
}

/** Finds a shipped game by its name, or loads a user's game by its path. */
export async function gameNamed(text: string): Promise<Game> {
  return isGamePath(text) ? (await importGame(text)).game : shippedGame(text);
}

/** Like `gameNamed`, for a caller that cannot wait. */
export function gameNamedNow(text: string): Game {
  return isGamePath(text) ? requireGame(text).game : shippedGame(text);
}

function shippedGame(text: string): Game {
  const game = games.find(({ name }) => name === text.toLowerCase());
  if (game) return game;
  throw new InputError(
    `there is no game '${text}'; there are ${games.map(({ name }) => name).join(', ')}, or give the path of a .mjs module`,
  );
}

function existing(path: string): string {
  if (isFile(path)) return resolve(path);
  throw new InputError('no such file');
}

function gameOf(exported: Record<string, unknown>, codeHash: string): GameModule {
  // `import` gives all of a CommonJS module's exports as its default export.
  const inner = exported['default'] as Record<string, unknown> | undefined;
  const definition = inner?.['default'] ?? inner ?? exported;
  if (definition === exported && !('name' in exported))
    throw new InputError('it has no default export; write: export default defineGame({ ... })');
  const probes = (exported['probes'] ?? inner?.['probes']) as Probes | undefined;
  return { game: { ...ownGame(definition), codeHash }, definition, probes };
}

function loadError(path: string, error: unknown): InputError {
  const hints: Record<string, string> = {
    ERR_UNKNOWN_FILE_EXTENSION: `; TypeScript needs Node 22.18 or later, and this is Node ${process.versions.node}`,
    ERR_REQUIRE_ASYNC_MODULE: '; import the module yourself, and pass its definition',
  };
  const hint =
    hints[(error as NodeJS.ErrnoException | undefined)?.code ?? ''] ??
    (error instanceof SyntaxError ? `; node --check ${path} shows where` : '');
  return new InputError(`${path}: ${describeThrown(error)}${hint}`);
}
