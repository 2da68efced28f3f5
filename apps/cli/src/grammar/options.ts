import type { Parameter } from '@cairn/engine';
import { Option, type Command } from 'commander';

export const jsonOption = (): Option =>
  new Option('--json', 'print one JSON object in place of the text');
export const outOption = (): Option =>
  new Option('--out <dir>', 'where the files go (default: a new folder in out)');
export const moveTimeoutOption = (): Option =>
  new Option('--move-timeout <ms>', 'how long a bot of your own may think (default: 1000)');
export const ownGameOption = (): Option =>
  new Option('--game <module>', 'the module of a game of your own');

/** For an option that may be given more than once. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds the options that name a running deployment. */
export function addAddress(command: Command): Command {
  return command
    .addOption(
      new Option('--redis <url>', 'use the services attached to this Redis').env('CAIRN_REDIS_URL'),
    )
    .addOption(new Option('--server <url>', 'the same, through a gateway').env('CAIRN_SERVER_URL'))
    .addOption(
      new Option(
        '--token <secret>',
        "with --server: act as its operator, or give a match's owner key",
      ).env('CAIRN_ADMIN_TOKEN'),
    )
    .hook('preAction', () => {
      // A place that was typed outranks one in the environment.
      const places = ['local', 'redis', 'server'];
      if (!places.some((place) => command.getOptionValueSource(place) === 'cli')) return;
      for (const place of places)
        if (command.getOptionValueSource(place) === 'env') command.setOptionValue(place, undefined);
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
