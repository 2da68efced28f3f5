import { optionNameOf } from '@cairn/engine';
import { detailOf, sentence } from './states';

/** Where a form shows an error. Without an input, the error is about the form as a whole. */
export type Fault = { input: HTMLInputElement; text: string } | { input?: never; text?: never };

/** The name of the input for a game's option. A game may give an option the name of one of the form's own fields. */
export const optionField = (name: string): string => `option:${name}`;

/** Finds the field that an error is about, and words the error with that field's label. */
export function faultIn(form: HTMLFormElement, error: Error): Fault {
  const inputs = [...form.querySelectorAll<HTMLInputElement>('input[data-label]')];
  const named = (field: string): HTMLInputElement | undefined =>
    inputs.find(({ name }) => name === optionField(field)) ??
    inputs.find(({ name }) => name === field);
  const detail = detailOf(error);
  const input = detail ? named(detail.field) : inputs.find((each) => isAboutFileOf(each, error));
  if (!input) return {};
  if (!detail) return { input, text: sentence(error.message) };
  // A problem may mention another option by its flag. What the user typed is in quotes, and stays.
  const problem = detail.problem.replace(
    /(?<= )--[a-z-]+/g,
    (flag) => named(optionNameOf(flag))?.dataset['label'] ?? flag,
  );
  return { input, text: sentence(`${input.dataset['label']} ${problem}`) };
}

/** An error in a file starts with the file's name. */
function isAboutFileOf({ files }: HTMLInputElement, { message }: Error): boolean {
  return [...(files ?? [])].some(
    ({ name }) => message.startsWith(name) && /^[:, ]/.test(message.slice(name.length)),
  );
}
