import type { OptionSchema } from '@cairn/engine';
import { MAX_UPLOAD_BYTES, type MatchInput, type OutputOf } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { readChosen } from '../files';
import { Field } from '../parts/form';
import { labelOf, sentence } from '../parts/states';

export type GameInfo = OutputOf<'games'>['games'][number];

/** Only an older gateway omits these fields, and the page always comes from the gateway that it calls. */
const optionsOf = (game: GameInfo): { name: string; schema: OptionSchema }[] =>
  game.options as Required<GameInfo['options'][number]>[];

const INPUTS = {
  integer: { inputMode: 'numeric' },
  number: { inputMode: 'decimal' },
  string: {},
  boolean: { type: 'checkbox' },
  file: { type: 'file' },
  files: { type: 'file' },
} as const;

function hintOf({ description, enum: choices, default: usual, type }: OptionSchema): string {
  return [
    sentence(description),
    choices && `It is one of ${choices.join(', ')}.`,
    usual !== undefined && type !== 'file' && `The default is ${usual.toLocaleString('en')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A field for each of a game's options. An option that takes several files has a field for each. */
export function OptionFields({ game }: { game: GameInfo }): ReactElement {
  return (
    <>
      {optionsOf(game).flatMap(({ name, schema }) =>
        Array.from({ length: schema.count ?? 1 }, (_, at) => (
          <Field
            key={`${name} ${at}`}
            name={name}
            {...INPUTS[schema.type]}
            multiple={schema.type === 'files' && !schema.count}
            label={schema.count ? `${labelOf(name)}: file ${at + 1}` : labelOf(name)}
            hint={at === 0 ? hintOf(schema) : undefined}
          />
        )),
      )}
    </>
  );
}

/** Reads those fields into a request. An empty field is left out, so the game uses its default or its example. */
export async function readMatchInput(
  game: GameInfo,
  data: FormData,
): Promise<Omit<MatchInput, 'answers'>> {
  const input: Omit<MatchInput, 'answers'> = { game: game.name, options: {}, files: {} };
  for (const { name, schema } of optionsOf(game)) {
    const values: string[] = [];
    for (const value of data.getAll(name)) {
      if (typeof value === 'string' || value.name === '') {
        if (typeof value === 'string' && value.trim() !== '') values.push(value);
        continue;
      }
      const text = await readChosen(value, MAX_UPLOAD_BYTES);
      // Two folders may each have a file of the same name.
      const isNameFree = (input.files[value.name] ?? text) === text;
      const path = isNameFree ? value.name : `${value.name} (${values.length + 1})`;
      input.files[path] = text;
      values.push(path);
    }
    if (values.length > 0)
      input.options[name] =
        schema.type === 'boolean' || (schema.type === 'files' ? values : values[0]!);
  }
  return input;
}
