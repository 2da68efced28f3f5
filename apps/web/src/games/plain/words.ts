const MAX_LABEL_LENGTH = 80;
const MAX_DESCRIBED_DEPTH = 4;
const MAX_DESCRIBED_PARTS = 20;

/** What stands for null, and for a field that is missing. */
export const NOTHING = '–';

export const isNested = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…` : text;
}

/** "To move" for `toMove` or `to_move`. Any other key may be somebody's name, and stays as it is. */
export function labelOfKey(key: string): string {
  if (!/^[a-z][a-zA-Z\d_]+$/.test(key)) return shortened(key, MAX_LABEL_LENGTH);
  const words = key
    .replace(
      /(?<=[a-z\d])[A-Z]+/g,
      (capitals) => ` ${capitals.length > 1 ? capitals : capitals.toLowerCase()}`,
    )
    .replaceAll('_', ' ');
  return shortened(words.charAt(0).toUpperCase() + words.slice(1), MAX_LABEL_LENGTH);
}

/** Words a value that is neither a list nor an object. */
export function wordFor(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  // Twelve digits hide the error of a sum such as 0.1 + 0.2.
  if (typeof value === 'number' && !Number.isInteger(value))
    return String(Number(value.toPrecision(12)));
  return value === null || value === undefined || value === '' ? NOTHING : String(value);
}

/** Words an action, or a part of one, on one line: "Row 1, column 2" for `{ row: 1, column: 2 }`. */
export function describeAction(action: unknown): string {
  const text = describe(action, 0);
  return shortened(
    isNested(action) ? text.charAt(0).toUpperCase() + text.slice(1) : text,
    MAX_LABEL_LENGTH,
  );
}

function describe(value: unknown, depth: number): string {
  if (!isNested(value)) return wordFor(value);
  if (depth === MAX_DESCRIBED_DEPTH) return '…';
  const parts = Object.entries(value)
    .slice(0, MAX_DESCRIBED_PARTS)
    .map(([key, part]) => {
      const text = describe(part, depth + 1);
      // A field such as `type: 'pass'` names the action by itself.
      if (Array.isArray(value) || (/^(type|kind|action)$/.test(key) && typeof part === 'string'))
        return text;
      const label = labelOfKey(key);
      const name = label === key ? label : label.charAt(0).toLowerCase() + label.slice(1);
      return part === true ? name : `${name} ${text}`;
    });
  if (parts.length === 0) return depth === 0 && !Array.isArray(value) ? 'move' : 'none';
  return depth > 0 && parts.length > 1 ? `(${parts.join(', ')})` : parts.join(', ');
}
