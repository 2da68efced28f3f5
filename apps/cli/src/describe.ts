import { listStrategies, optionHelp, optionSyntax } from '@cairn/engine';
import { gameNamed } from '@cairn/loader';
import { table } from '@cairn/terminal';
import * as z from 'zod';
import { say, sayJson } from './io/terminal';

/** Longer parts of a schema are spread over several lines. */
const WIDTH = 100;

/** `cairn describe GAME`. */
export async function describe(name: string, { json }: { json?: boolean }): Promise<void> {
  const game = await gameNamed(name);
  const { version, description, schemas, strategies, defaultStrategies } = game;
  const [view, action] = [schemas.view, schemas.action].map((schema) =>
    z.toJSONSchema(schema, { override: dropNoise, unrepresentable: 'any' }),
  );
  const options = Object.entries(game.options).map(([name, option]) => ({
    name,
    syntax: optionSyntax(name, option),
    description: optionHelp(option),
    schema: option,
  }));
  const summary = { name: game.name, version, description, options };
  if (json) return sayJson({ ...summary, strategies: [...strategies.keys()], view, action });
  return say(
    [
      `${game.name}: ${description}`,
      `Options\n${table(options.map(({ syntax, description }) => ['', syntax, description]))}`,
      `Strategies\n  ${listStrategies(game)} (default: ${defaultStrategies.join()})`,
      `A seat's view, as JSON Schema\n${layOut(view)}`,
      `An action, as JSON Schema\n${layOut(action)}`,
    ].join('\n\n'),
  );
}

/** Removes keywords that say nothing about a game, such as the bounds that every JavaScript integer has. */
function dropNoise({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  delete jsonSchema.readOnly;
}

function layOut(value: unknown, indent = ''): string {
  const flat = JSON.stringify(value);
  const parts = typeof value === 'object' && value ? Object.entries(value) : [];
  if (indent.length + flat.length <= WIDTH || parts.every(([, part]) => typeof part !== 'object'))
    return flat;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const lines = parts.map(
    ([key, part]) =>
      `${indent}  ${open === '{' ? `${JSON.stringify(key)}: ` : ''}${layOut(part, `${indent}  `)}`,
  );
  return `${open}\n${lines.join(',\n')}\n${indent}${close}`;
}
