import { gameNamed, isGamePath } from '@cairn/arena';
import {
  grouped,
  hasChoice,
  listStrategies,
  matchParameters,
  parameterName,
  type Game,
  type OptionValues,
} from '@cairn/engine';
import type { Command } from 'commander';
import { play } from '../play/play';
import {
  addAddress,
  addParameters,
  jsonOption,
  moveTimeoutOption,
  outOption,
  repeatable,
} from './options';

const OWN_BOTS = './bot.mjs or exec:COMMAND';

/** Adds the commands that have a subcommand for each game. A game of the user's own gets one too, if `args` name its module. */
export function addGameCommands(
  program: Command,
  games: readonly Game[],
  [first, second = '']: string[],
): void {
  const named = new Map(games.map((game) => [game.rules.name, game]));
  const series = (): Promise<typeof import('../series/commands')> => import('../series/commands');
  const parent = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addHelpText(
        'after',
        `\nIn place of a game's name, give the path of your own: cairn ${name} ./my-game.mjs`,
      );
  const [plays, simulations, tournaments] = [
    parent('play', 'play a match'),
    parent('simulate', 'play many matches of one line-up in-process, for win rates and lengths'),
    parent('tournament', 'rank strategies over many matches, with the seats rotated'),
  ];
  if (program.commands.some((each) => each.name() === first) && isGamePath(second))
    named.set(second, gameNamed(second));

  for (const [name, game] of named) {
    const command = addStrategy(
      forGame(plays, name, game, (values) => play(game, values)),
      game,
    );
    addParameters(command, game.command.parameters);
    addPlayOptions(command, game, games.includes(game));

    addSeriesOptions(
      addStrategy(
        forGame(simulations, name, game, async (values) => (await series()).simulate(game, values)),
        game,
      ),
      game,
      (usual) => `${usual}; one for each strategy if --strategy names several`,
    );
    if (!hasChoice(game)) continue;
    const tournament = forGame(tournaments, name, game, async (values) =>
      (await series()).tournament(game, values),
    );
    tournament.option(
      '--entrant <[name=]strategy>',
      `once for each: ${listStrategies(game)}, ${OWN_BOTS}`,
      repeatable,
    );
    addSeriesOptions(
      tournament.addOption(moveTimeoutOption()),
      game,
      () => `default: one for each entrant, up to ${grouped(game.rules.seats.max)}`,
    );
  }
}

function forGame(
  parent: Command,
  name: string,
  game: Game,
  run: (values: OptionValues) => Promise<void>,
): Command {
  const command = parent.command(name).description(game.command.description);
  return command.action(() => {
    const positional = command.registeredArguments.map((argument, at) => [
      argument.name(),
      command.processedArgs[at],
    ]);
    return run({ ...command.opts(), ...Object.fromEntries(positional), gameName: name });
  });
}

function addStrategy(command: Command, game: Game): Command {
  if (!hasChoice(game)) return command;
  const description = `by seat, repeated round the table: ${listStrategies(game)}, ${OWN_BOTS} (default: ${game.defaultStrategies.join()})`;
  return command
    .option('--strategy <a,b,...>', description, repeatable)
    .addOption(moveTimeoutOption());
}

function addPlayOptions(command: Command, game: Game, hasServices: boolean): void {
  command
    .option('--pace <ms>', "a pause before each bot's move, so that people can watch")
    .option(
      '--seed <text>',
      `${game.shared ? 'with --local, ' : ''}the same seed and input give the same match`,
    )
    .addOption(outOption())
    .addOption(jsonOption())
    .option('--local', 'play in this process, with no Redis');
  if (hasServices)
    addAddress(command).option('--workers <n>', 'player processes to start (default: 2)');
}

/** A series has its own default for `--players`. `playersDefault` rewrites the note in brackets that ends the game's help for it. */
function addSeriesOptions(
  command: Command,
  game: Game,
  playersDefault: (usual: string) => string,
): void {
  const parameters = matchParameters(game).map((parameter) => {
    if (parameterName(parameter.syntax) !== 'players') return parameter;
    const description = parameter.description.replace(/(?<=\()[^()]*(?=\)$)/, playersDefault);
    return { ...parameter, description };
  });
  addParameters(command, parameters);
  command
    .option('--games <n>', 'how many matches in all (default: 1000)')
    .option('--seed <text>', 'the same seed and input give the same results')
    .option('--keep <n,m-k,...>', 'the matches whose records to keep, counted from 1', repeatable)
    .option('--workers <n>', 'threads (default: one for each core)')
    .addOption(outOption())
    .addOption(jsonOption());
}
