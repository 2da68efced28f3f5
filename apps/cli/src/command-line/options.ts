import type { Parameter } from '@cairn/engine';
import { Option, type Command } from 'commander';

export const jsonOption = (): Option =>
  new Option('--json', 'print one JSON object instead of text');
export const outOption = (): Option =>
  new Option('--out <dir>', 'the folder for the output files (default: a new folder in ./out)');
export const moveTimeoutOption = (): Option =>
  new Option(
    '--move-timeout <ms>',
    'the time limit for each move of your own bots (default: 1000)',
  );
export const ownGameOption = (): Option =>
  new Option('--game <module>', 'the module that defines the game, if it is your own');

/** Collects the values of a flag that may be repeated. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds the options that name a running deployment. */
export function addAddress(command: Command): Command {
  return command
    .addOption(
      new Option('--redis <url>', 'use the services attached to this Redis').env('CAIRN_REDIS_URL'),
    )
    .addOption(
      new Option('--server <url>', 'use the services behind this gateway').env('CAIRN_SERVER_URL'),
    )
    .addOption(
      new Option(
        '--token <secret>',
        "with --server: the operator's token, or a match's owner key",
      ).env('CAIRN_ADMIN_TOKEN'),
    )
    .hook('preAction', () => {
      // A flag on the command line overrides a different target in the environment.
      const targets = ['local', 'redis', 'server'];
      if (!targets.some((target) => command.getOptionValueSource(target) === 'cli')) return;
      for (const target of targets)
        if (command.getOptionValueSource(target) === 'env')
          command.setOptionValue(target, undefined);
    });
}

/** Returns the list into which arguments go that follow an option's last value. */
export function addParameters(command: Command, parameters: readonly Parameter[]): string[] {
  const overflow: string[] = [];
  for (const { syntax, description, values } of parameters) {
    const collect = (value: string, earlier: string[] = []): string[] => {
      (earlier.length === values ? overflow : earlier).push(value);
      return earlier;
    };
    if (!syntax.startsWith('-')) command.argument(syntax, description);
    else if (values) command.option(syntax, description, collect);
    else command.option(syntax, description);
  }
  return overflow;
}
