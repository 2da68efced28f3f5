import { describeAction, isNested, labelOfKey } from './words';

/** More actions of one shape than this get a form, and no buttons. */
export const MAX_BUTTONS = 12;
/** These limits keep the page quick. Whatever they leave out can still be typed as JSON. */
const MAX_SHAPES = 30;
const MAX_LISTED = 20_000;

/** One field in which the actions of a shape differ. */
export interface Choice {
  /** An action that is neither a list nor an object has one field, whose key is empty. */
  key: string;
  label: string;
  /** The values that go with the choices before this one, as JSON. */
  values: string[];
  chosen: string;
}

const fieldsOf = (action: unknown): Record<string, unknown> =>
  isNested(action) ? (action as Record<string, unknown>) : { '': action };

/** Groups the actions that have the same fields. */
export function groupByShape(actions: readonly unknown[]): {
  shapes: unknown[][];
  isWhole: boolean;
} {
  const shapes = new Map<string, unknown[]>();
  for (const action of actions.slice(0, MAX_LISTED)) {
    const shape = JSON.stringify(Object.keys(fieldsOf(action)).sort());
    if (!shapes.has(shape)) shapes.set(shape, []);
    shapes.get(shape)!.push(action);
  }
  const isWhole = actions.length <= MAX_LISTED && shapes.size <= MAX_SHAPES;
  return { shapes: [...shapes.values()].slice(0, MAX_SHAPES), isWhole };
}

/**
 * Narrows the actions of one shape down to one, field by field, so that the result is always a listed action.
 * A field keeps its `wanted` value if the fields before it allow that. `title` words the fields that never differ.
 */
export function choose(
  actions: unknown[],
  wanted: ReadonlyMap<string, string>,
): { title?: string; choices: Choice[]; action: unknown } {
  const choices: Choice[] = [];
  const fixed: [string, unknown][] = [];
  let remaining = actions;
  for (const [key, first] of Object.entries(fieldsOf(actions[0]))) {
    const valueIn = (action: unknown): string => JSON.stringify(fieldsOf(action)[key]);
    if (new Set(actions.map(valueIn)).size === 1) {
      fixed.push([key, first]);
      continue;
    }
    const values = [...new Set(remaining.map(valueIn))];
    if (values.every((value) => !Number.isNaN(Number(value))))
      values.sort((one, other) => Number(one) - Number(other));
    const chosen = values.find((value) => value === wanted.get(key)) ?? values[0]!;
    remaining = remaining.filter((action) => valueIn(action) === chosen);
    const label = Array.isArray(actions[0])
      ? `Part ${Number(key) + 1}`
      : labelOfKey(key) || 'Your choice';
    choices.push({ key, label, values, chosen });
  }
  const title = fixed.length > 0 ? describeAction(Object.fromEntries(fixed)) : undefined;
  return { title, choices, action: remaining[0] };
}
