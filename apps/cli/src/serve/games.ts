import { InputError } from '@cairn/engine';
import { expandHome } from '@cairn/files';
import { GameRegistry } from '@cairn/loader';
import { resolve } from 'node:path';

/** The operator's own games, as `cairn serve` passes them to the services. */
export interface ServedGames {
  /** Each game's name, with its version if that is not 1. */
  names: string[];
  env: Record<'CAIRN_GAMES' | 'CAIRN_WATCH_GAMES', string>;
}

/** Loads the games in this process first, so that a bad file is reported before anything starts. */
export async function checkGames(typed: string[] | undefined, watch = false): Promise<ServedGames> {
  const fromEnvironment = (process.env['CAIRN_GAMES'] ?? '').split(',');
  const paths = (typed ?? fromEnvironment).flatMap((path) => expandHome(path.trim()) || []);
  if (paths.length === 0 && (typed || watch))
    throw new InputError(
      `${typed ? '--game' : '--watch needs --game, which'} takes a game's file or a folder of games`,
    );
  const withComma = paths.map((path) => resolve(path)).find((path) => path.includes(','));
  if (withComma)
    throw new InputError(
      `${withComma}: a game's path cannot have a comma, which separates paths in CAIRN_GAMES`,
    );

  const { own } = await GameRegistry.open(paths);
  if (typed && own.length === 0 && !watch)
    throw new InputError(`${paths.join(', ')}: there is no .mjs, .js or .ts game in it`);
  return {
    names: own
      .map(({ name, version }) => (version > 1 ? `${name} (version ${version})` : name))
      .sort(),
    env: { CAIRN_GAMES: paths.map((path) => resolve(path)).join(), CAIRN_WATCH_GAMES: `${watch}` },
  };
}
