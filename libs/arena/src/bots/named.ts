import { hasChoice, InputError, quote, strategyNamed, type Game } from '@cairn/engine';
import { expandHome } from '@cairn/files';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';

const EXEC = 'exec:';
const MAX_COMMAND_LENGTH = 4096;

const isModule = (strategy: string): boolean =>
  !strategy.startsWith(EXEC) && /\.[cm]?js$/i.test(strategy);

/** Whether a strategy is a user's bot, and not a built-in one. */
export function isBot(strategy: string): boolean {
  return strategy.startsWith(EXEC) || isModule(strategy);
}

/** The strategies in `A,B,...`. An `exec:` takes all the rest, commas too. */
export function splitStrategies(list: string): string[] {
  const [names = '', command] = list.split(/(?:^|,)\s*(exec:.*)/s);
  return command === undefined ? list.split(',') : [...(names ? names.split(',') : []), command];
}

/** A built-in strategy's name, or a bot that can be started. `place` says where the user typed it. */
export function readStrategy(game: Game, typed: string, place: string): string {
  const strategy = parseStrategy(game, typed, place);
  if (isMissingModule(strategy)) throw new InputError(`${place}: ${strategy}: no such file`);
  return strategy;
}

/** Whether a strategy is the path of a module that does not exist. */
export function isMissingModule(strategy: string): boolean {
  return isModule(strategy) && !statSync(expandHome(strategy), { throwIfNoEntry: false })?.isFile();
}

/** As `readStrategy`, but it does not look for a module's file. */
export function parseStrategy(game: Game, typed: string, place: string): string {
  const text = typed.trim();
  if (!isBot(text) && /[./]/.test(text))
    throw new InputError(
      `${place}: ${quote(text)} is no .mjs module; name any other program as exec:COMMAND`,
    );
  if (!isBot(text)) return strategyNamed(game, text, place);
  if (!hasChoice(game))
    throw new InputError(
      `${place}: ${game.rules.name} takes no bots, since its seats have nothing to choose`,
    );
  if (text === EXEC || text.length > MAX_COMMAND_LENGTH)
    throw new InputError(
      `${place}: ${EXEC} takes a command of 1 to ${MAX_COMMAND_LENGTH} characters`,
    );
  return text;
}

/** The program that runs a bot, and whether it can be greeted again for another match. */
export function programOf(bot: string): { command: string[]; isReusable: boolean } {
  return isModule(bot)
    ? {
        command: [process.execPath, join(__dirname, 'arena.host.js'), resolve(expandHome(bot))],
        isReusable: true,
      }
    : { command: ['/bin/sh', '-c', bot.slice(EXEC.length)], isReusable: false };
}
