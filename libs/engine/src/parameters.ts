import { InputError } from './errors';
import type { Game, OptionValues, Parameter } from './game';
import { quote } from './text';

/** The name under which a parameter is given: `maxTurns` for `--max-turns <n>`, and `file` for `[file]`. */
export function parameterName(syntax: string): string {
  return /\w[\w-]*/.exec(syntax)![0].replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** The parameters that describe a match which is yet to be played. */
export function matchParameters({ command }: Game): Parameter[] {
  return command.parameters.filter(({ isLocal }) => !isLocal);
}

/** Gives each of a program's options the type that the command line would have given it. */
export function givenBy(game: Game, options: Record<string, unknown>): OptionValues {
  const known = new Map(matchParameters(game).map(({ syntax }) => [parameterName(syntax), syntax]));
  const given: OptionValues = {};
  for (const [name, value] of Object.entries(options)) {
    const syntax = known.get(name);
    if (!syntax)
      throw new InputError(
        `${game.rules.name} has no option ${quote(name)}; it has ${[...known.keys()].join(', ')}`,
      );
    if (value === undefined) continue;
    if (!/[<[]/.test(syntax)) given[name] = value === true || undefined;
    else
      given[name] =
        syntax.endsWith('...>') && !syntax.includes(',')
          ? [value].flat().map(String)
          : String(value);
  }
  return given;
}
