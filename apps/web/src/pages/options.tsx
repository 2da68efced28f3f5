import { parameterName } from '@cairn/engine';
import { MAX_UPLOAD_BYTES, type MatchInput, type OutputOf } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { readChosen } from '../files';
import { Field } from '../parts/form';
import { sentence } from '../parts/states';

export type GameInfo = OutputOf<'games'>['games'][number];

const takesFiles = (syntax: string): boolean => /[<[](files?|map)\b/.test(syntax);
/** An option such as `--bags <files...>` has a field for each of three files. */
const fieldsOf = (syntax: string): string[] =>
  syntax.endsWith('files...>') ? ['first', 'second', 'third'] : [''];

/** A field for each of a game's options, as the gateway lists them. */
export function OptionFields({ game }: { game: GameInfo }): ReactElement {
  return (
    <>
      {game.options.flatMap(({ syntax, description }) => {
        const name = parameterName(syntax);
        const label = sentence(
          `${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} `,
        ).slice(0, -2);
        const type = takesFiles(syntax) ? 'file' : /[<[]/.test(syntax) ? 'text' : 'checkbox';
        const hint = sentence(description.replace(' (asked for if missing)', ''));
        return fieldsOf(syntax).map((part, at) => (
          <Field
            key={name + part}
            name={name}
            type={type}
            label={part ? `${label}: ${part}` : label}
            hint={at === 0 ? hint : undefined}
          />
        ));
      })}
    </>
  );
}

/** The order that those fields make. What is left empty takes the game's default, or its example. */
export async function readOrder(
  game: GameInfo,
  data: FormData,
): Promise<Omit<MatchInput, 'answers'>> {
  const order: Omit<MatchInput, 'answers'> = { game: game.name, options: {}, files: {} };
  for (const { syntax } of game.options) {
    const name = parameterName(syntax);
    const values: string[] = [];
    for (const value of data.getAll(name)) {
      if (typeof value === 'string' || value.name === '') {
        if (typeof value === 'string' && value.trim() !== '') values.push(value);
        continue;
      }
      const text = await readChosen(value, MAX_UPLOAD_BYTES);
      // Two folders may each have a file of one name.
      const path =
        (order.files[value.name] ?? text) === text
          ? value.name
          : `${value.name} (${values.length + 1})`;
      order.files[path] = text;
      values.push(path);
    }
    if (values.length > 0)
      order.options[name] =
        !/[<[]/.test(syntax) || (fieldsOf(syntax).length > 1 ? values : values[0]!);
  }
  return order;
}
