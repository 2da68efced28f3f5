import * as z from 'zod';
import type { InputParts, OptionSchema, OptionValues } from './definition-io';
import { InputError } from './errors';
import type { DefinitionOf, Game } from './game';
import { defaultNames } from './log';
import { grouped, quote } from './text';

export type OptionSchemas = Readonly<Record<string, OptionSchema>>;

/** The most that a file may hold when its text goes straight into a game's configuration. */
const MAX_FILE_BYTES = 1024 * 1024;

const PLACEHOLDERS = { integer: 'n', number: 'x', string: 'text', file: 'file', files: 'files...' };

/** The flag of an option: `--max-turns` for `maxTurns`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** The name of an option: `maxTurns` for `--max-turns`. */
export function optionNameOf(flag: string): string {
  return flag.replace(/^-+/, '').replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** An option in the notation of command-line help, such as `--players <n>` or `[file]`. */
export function optionSyntax(name: string, option: OptionSchema): string {
  if (option.positional) return option.required ? `<${name}>` : `[${name}]`;
  if (option.type === 'boolean') return flagOf(name);
  return `${flagOf(name)} <${option.placeholder ?? option.enum?.join('|') ?? PLACEHOLDERS[option.type]}>`;
}

/** An option's description for command-line help, with its default. */
export function optionHelp(option: OptionSchema): string {
  const note = option.helpNote ?? (option.default !== undefined && `default: ${option.default}`);
  return note ? `${option.description} (${note})` : option.description;
}

/** The options that a gateway, a series and a program take. */
export function matchOptions({ options }: Game): OptionSchemas {
  return Object.fromEntries(Object.entries(options).filter(([, option]) => !option.playOnly));
}

/** An error in one option. `problem` completes a sentence that starts with the option's name. */
export function optionError(
  field: string,
  problem: string,
  limits: { minimum?: number; maximum?: number } = {},
): InputError {
  return new InputError(`${flagOf(field)} ${problem}`, { detail: { field, problem, ...limits } });
}

/**
 * Checks options against their schemas, converts them to their types and adds the defaults. A value may be
 * text, as on a command line, or have its type already. `owner` names the game in the error for an unknown option.
 */
export function readOptionValues(
  owner: string,
  schemas: OptionSchemas,
  given: Readonly<Record<string, unknown>>,
): OptionValues {
  const values: OptionValues = {};
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(schemas, name))
      throw new InputError(
        `${owner} has no option ${quote(name)}; it has ${Object.keys(schemas).join(', ')}`,
      );
    if (value !== undefined) values[name] = readValue(name, schemas[name]!, value);
  }
  for (const [name, { required, description, excludes, needs }] of Object.entries(schemas)) {
    if (values[name] === undefined) {
      if (!required) continue;
      const error = optionError(name, `must be given (${description})`);
      if (schemas[name]!.positional) error.message = error.message.replace(flagOf(name), name);
      throw error;
    }
    const excluded = excludes?.find((other) => values[other] !== undefined);
    if (excluded) throw optionError(excluded, `must be left out, because ${values[name]} fixes it`);
    if (needs && values[needs] === undefined) throw optionError(name, `needs ${flagOf(needs)}`);
  }
  for (const [name, option] of Object.entries(schemas))
    if (option.default !== undefined) values[name] ??= option.default;
  return values;
}

function readValue(name: string, option: OptionSchema, value: unknown): OptionValues[string] {
  if (option.type === 'boolean') return value === true || undefined;
  if (option.type === 'files') return [value].flat().map(String);
  const text = String(value);
  if (option.type === 'integer' || option.type === 'number') return readNumber(name, option, text);
  if (!option.enum) return text;
  const choice = option.enum.find((each) => each.toLowerCase() === text.trim().toLowerCase());
  if (choice !== undefined) return choice;
  throw optionError(name, `must be one of ${option.enum.join(', ')}, not ${quote(text)}`);
}

function readNumber(name: string, option: OptionSchema, text: string): number {
  const { type, minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = option;
  const form = type === 'integer' ? /^[+-]?\d+$/ : /^[+-]?(\d+\.?\d*|\.\d+)$/;
  const value = form.test(text.trim()) ? Number(text) : NaN;
  if (value >= minimum && value <= maximum) return value;
  const [least, most] = [minimum, maximum].map((end) =>
    Number.isInteger(end) ? grouped(end) : end,
  );
  const range = option.maximum === undefined ? `of at least ${least}` : `from ${least} to ${most}`;
  const problem = `must be a ${type === 'integer' ? 'whole ' : ''}number ${range}, not ${quote(text)}`;
  throw optionError(name, problem, { minimum, maximum: option.maximum });
}

/** For a game without `input`: it gets the option `players`, and its other options are its configuration. */
export function defaultInput({ seats: { min, max }, options = {} }: DefinitionOf): {
  options: OptionSchemas;
  input: InputParts;
  config: z.ZodType;
} {
  const configured = Object.entries(options).filter(([name]) => name !== 'players');
  const players: OptionSchema = {
    type: 'integer',
    description:
      min === max ? `the number of players, which is ${min}` : `${min} to ${max} players`,
    default: min,
    ...options['players'],
    minimum: min,
    maximum: max,
  };
  const plan: InputParts['plan'] = (values, host) => {
    const config = configured.map(([name, { type }]) => {
      const value = values[name];
      const read = (path: string): string => host.readText(path, MAX_FILE_BYTES);
      if (value === undefined) return [name, type === 'boolean' ? false : undefined];
      if (type === 'files') return [name, (value as string[]).map(read)];
      return [name, type === 'file' ? read(value as string) : value];
    });
    return { config: Object.fromEntries(config), names: defaultNames(values['players'] as number) };
  };
  return {
    options: { players, ...Object.fromEntries(configured) },
    input: { plan },
    config: z.object(Object.fromEntries(configured.map(([name, each]) => [name, schemaOf(each)]))),
  };
}

/** The schema of an option's value in a record's configuration. A record from before the option existed gets the default. */
function schemaOf(option: OptionSchema): z.ZodType {
  const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = option;
  const schema: z.ZodType = {
    integer: z.int().min(minimum).max(maximum),
    number: z.number().min(minimum).max(maximum),
    string: option.enum ? z.enum(option.enum) : z.string(),
    boolean: z.boolean().default(false),
    file: z.string(),
    files: z.array(z.string()),
  }[option.type];
  if (option.default !== undefined) return schema.default(option.default);
  return option.required ? schema : schema.optional();
}
