import { InputError } from '@cairn/engine';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isGamePath } from './game-module';
import { isFile, readSources } from './sources';

const MAX_GAME_FILES = 200;

/** Tests, type declarations, and files whose names begin with a dot or an underscore. */
const NOT_A_GAME = /^[._]|\.(test|spec|d)\.\w+$/i;

/** Lists the modules that some paths name. Each path is a game's module, or a folder of them. */
export function listGameFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new InputError(`${path}: no such file or folder`);
    if (stats.isDirectory()) return gamesIn(path);
    if (isGamePath(path)) return path;
    throw new InputError(`${path}: a game is a .mjs, .js or .ts module, or a folder of them`);
  });
  const distinct = [...new Map(files.map((file) => [resolve(file), file])).values()];
  if (distinct.length <= MAX_GAME_FILES) return distinct;
  throw new InputError(`${paths.join(', ')}: a server has at most ${MAX_GAME_FILES} games`);
}

/** A file that another file imports is a helper, unless it exports a call of `defineGame`. */
function gamesIn(folder: string): string[] {
  const modules = readdirSync(folder)
    .filter((name) => isGamePath(name) && !NOT_A_GAME.test(name))
    .sort()
    .map((name) => join(folder, name))
    .filter(isFile);
  const imported = new Set(modules.flatMap((file) => readSources(resolve(file)).files.slice(1)));
  const definesGame = (file: string): boolean =>
    /export\s+default\s+defineGame\b/.test(readFileSync(file, 'utf8'));
  return modules.filter((file) => !imported.has(resolve(file)) || definesGame(file));
}
