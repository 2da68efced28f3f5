import { InputError, parseJson } from '@cairn/engine';
import { describeAction, isNested, labelOfKey } from './words';

const MAX_FORMS = 12;
const MAX_FIELDS = 20;

/** The part of JSON Schema that a form is made from. The server checks the rest. */
export interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  minimum?: number;
  maximum?: number;
}

export interface SchemaField {
  /** An action that is not an object has one field, which has no key. */
  key?: string;
  label: string;
  kind: 'integer' | 'number' | 'string' | 'choice' | 'json';
  /** The values of a `choice`. */
  values?: unknown[];
  minimum?: number;
  maximum?: number;
  description?: string;
  isRequired: boolean;
}

/** A form for one kind of action. `fixed` has the properties that have only one value. */
export interface SchemaForm {
  title?: string;
  fixed: Record<string, unknown>;
  fields: SchemaField[];
}

/** One form for each alternative of a schema. What a form cannot show is asked for as JSON. */
export function formsFor(schema: Schema): SchemaForm[] {
  const alternatives = schema.oneOf ?? schema.anyOf ?? [schema];
  return (alternatives.length > MAX_FORMS ? [{}] : alternatives).map(formFor);
}

function formFor(schema: Schema): SchemaForm {
  const properties = Object.entries(schema.properties ?? {});
  if (properties.length === 0 || properties.length > MAX_FIELDS)
    return { fixed: {}, fields: [fieldFor(schema, undefined, true)] };
  const isRequired = (key: string): boolean => !!schema.required?.includes(key);
  const isFixed = ([key, part]: [string, Schema]): boolean =>
    isRequired(key) && valuesOf(part)?.length === 1;
  const fixed = Object.fromEntries(
    properties.filter(isFixed).map(([key, part]) => [key, valuesOf(part)![0]]),
  );
  return {
    title: Object.keys(fixed).length > 0 ? describeAction(fixed) : undefined,
    fixed,
    fields: properties
      .filter((each) => !isFixed(each))
      .map(([key, part]) => fieldFor(part, key, isRequired(key))),
  };
}

function valuesOf(schema: Schema): unknown[] | undefined {
  if (isNested(schema) && 'const' in schema) return [schema.const];
  return schema.enum ?? (schema.type === 'boolean' ? [false, true] : undefined);
}

function fieldFor(schema: Schema, key: string | undefined, isRequired: boolean): SchemaField {
  const { type, description } = schema;
  const values = valuesOf(schema);
  const isSimple = type === 'integer' || type === 'number' || type === 'string';
  const kind = values ? 'choice' : isSimple ? type : 'json';
  // Zod gives every integer the largest bounds that JavaScript has.
  const [minimum, maximum] = [schema.minimum, schema.maximum].map((bound) =>
    Math.abs(bound ?? 0) === Number.MAX_SAFE_INTEGER ? undefined : bound,
  );
  const label = `${key === undefined ? 'Your move' : labelOfKey(key)}${kind === 'json' ? ', as JSON' : ''}`;
  return { key, label, kind, values, minimum, maximum, description, isRequired };
}

/** Makes an action of the text in each field. Throws an `InputError` that names a field that cannot be read. */
export function readAction({ fixed, fields }: SchemaForm, texts: string[]): unknown {
  const values = fields.map((field, at) => readField(field, texts[at]!));
  if (fields.length === 1 && fields[0]!.key === undefined) return values[0];
  const given = fields.flatMap(({ key }, at) =>
    values[at] === undefined ? [] : [[key, values[at]]],
  );
  return { ...fixed, ...Object.fromEntries(given) };
}

function readField(
  { label, kind, isRequired, minimum, maximum }: SchemaField,
  text: string,
): unknown {
  const refuse = (problem: string): never => {
    throw new InputError(`“${label}” ${problem}`);
  };
  if (text.trim() === '' && !isRequired) return undefined;
  if (kind === 'string') return text;
  if (text.trim() === '') refuse('needs a value');
  if (kind === 'choice' || kind === 'json') {
    const value = parseJson(text);
    return value === undefined
      ? refuse('is not JSON, such as {"name": 1}, [1, 2] or "text"')
      : value;
  }
  // A phone's keypad may have only a decimal comma.
  const number = Number(kind === 'number' ? text.replace(/,(?=\d\d?$)/, '.') : text);
  if (!Number.isFinite(number)) refuse('must be a number');
  if (kind === 'integer' && !Number.isInteger(number)) refuse('must be a whole number');
  if (number < (minimum ?? number)) refuse(`must be at least ${minimum}`);
  if (number > (maximum ?? number)) refuse(`must be at most ${maximum}`);
  return number;
}
