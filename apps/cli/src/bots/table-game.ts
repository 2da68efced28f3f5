import { gameFrom, InputError, quote, type Game } from '@cairn/engine';
import { games } from '@cairn/games';
import { gameNamed } from '@cairn/loader';

/** Finds the game of a table: a shipped one, the module at `path`, or else one whose code only the server has. */
export async function gameOfTable(name: string, path: string | undefined): Promise<Game> {
  if (path === undefined) return games.find((each) => each.name === name) ?? gameOnServer(name);
  const game = await gameNamed(path);
  if (game.name === name) return game;
  throw new InputError(`that table plays ${quote(name)}, but ${path} defines ${quote(game.name)}`);
}

/**
 * A bot needs no rules: the server lists the legal actions, judges each move, and plays the default action when
 * a move has only a fault. The one built-in strategy that works without the game's code is `random`.
 */
function gameOnServer(name: string): Game {
  const onServer = (): never => {
    throw new Error(`only the server has the rules of ${name}; give their module with --game`);
  };
  const rules = {
    setup: onServer,
    waiting: onServer,
    actions: onServer,
    apply: onServer,
    winners: onServer,
  };
  const game = gameFrom({
    name,
    seats: { min: 1, max: 1 },
    defaultStrategies: ['random'],
    ...rules,
  });
  return { ...game, defaultAction: () => undefined };
}
