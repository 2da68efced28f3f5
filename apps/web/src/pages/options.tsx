import type { OptionSchema } from '@cairn/engine';
import { MAX_UPLOAD_BYTES, type MatchInput, type OutputOf } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { readChosen } from '../files';
import { optionField } from '../parts/fault';
import { Field } from '../parts/form';
import { labelOf, sentence } from '../parts/states';

export type GameInfo = OutputOf<'games'>['games'][number];

type Option = GameInfo['options'][number] & { name: string; schema: OptionSchema };

/** Only an older gateway omits these fields, and the page always comes from the gateway that it calls. */
const optionsOf = (game: GameInfo): Option[] => game.options as Option[];

const INPUTS = {
  integer: { inputMode: 'numeric' },
  number: { inputMode: 'decimal' },
  string: {},
  boolean: { type: 'checkbox' },
  file: { type: 'file' },
  files: { type: 'file' },
} as const;

function hintOf(schema: OptionSchema, example: Option['example']): string {
  return [
    sentence(schema.description),
    schema.enum && `It is one of ${schema.enum.join(', ')}.`,
    !schema.type.startsWith('file') && defaultOf(schema, example),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Says what an empty field means. With no file the game's example is played, which may have a value of its own. */
function defaultOf(
  { default: usual }: OptionSchema,
  example: Option['example'],
): string | undefined {
  const [own, inExample] = [usual, example].map((value) => value?.toLocaleString('en'));
  if (inExample === undefined || inExample === own) return own && `The default is ${own}.`;
  return own === undefined
    ? `The default is ${inExample} with the example, and there is none with your own files.`
    : `The default is ${inExample} with the example, and ${own} with your own files.`;
}

/** A field for each of a game's options. An option that takes several files has a field for each. */
export function OptionFields({ game }: { game: GameInfo }): ReactElement {
  return (
    <>
      {optionsOf(game).flatMap(({ name, schema, example }) =>
        Array.from({ length: schema.count ?? 1 }, (_, at) => (
          <Field
            key={`${name} ${at}`}
            name={optionField(name)}
            {...INPUTS[schema.type]}
            // A phone's keypad for numbers may have no minus sign.
            {...((schema.minimum ?? 0) < 0 && { inputMode: 'text' })}
            multiple={schema.type === 'files' && !schema.count}
            label={labelOf(name)}
            part={schema.count ? `file ${at + 1}` : undefined}
            hint={at === 0 ? hintOf(schema, example) : undefined}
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
    for (const value of data.getAll(optionField(name))) {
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
