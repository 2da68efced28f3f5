import { counted, printable } from '@cairn/engine';
import { table } from './table';

const MAX_LINES = 500;
/** Every cell of a column is as wide as its widest, so wider data is listed and not aligned. */
const MAX_CELL_WIDTH = 40;
const MAX_COLUMNS = 12;
const INDENT = '  ';

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;
const isFlatList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.every(isScalar);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  !isScalar(value) && !Array.isArray(value);
const fieldsOf = (value: object): [string, unknown][] =>
  Object.entries(value).filter(([, each]) => each !== undefined);
const fits = (rows: string[][]): boolean =>
  rows.every((row) => row.every((cell) => cell.length <= MAX_CELL_WIDTH));

/** Lays out any view for a person: a line for each field, a grid for a list of lists, and a table for a list of objects. */
export function formatView(view: object): string {
  const lines = blockOf(view) ?? [formatValue(view)];
  const hidden = lines.splice(MAX_LINES).length;
  if (hidden > 0) lines.push(`(and ${counted(hidden, 'more line')})`);
  return lines.join('\n');
}

/** Words any JSON on one line, such as `row 1, column 2`. */
export function formatValue(value: unknown): string {
  if (value === null || value === undefined) return '-';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return oneLine(String(value));
  const nested = (each: unknown): string =>
    isScalar(each) ? formatValue(each) : `(${formatValue(each)})`;
  const parts = Array.isArray(value)
    ? value.map(nested)
    : fieldsOf(value).map(([name, each]) => `${formatField(name)} ${nested(each)}`);
  return parts.length > 0 ? parts.join(', ') : 'none';
}

/** Turns a field's name in camel case into words. Any other name may be a user's text, and stays as it is. */
export function formatField(name: string): string {
  if (!/^[a-z]+([A-Z][a-z]+)+$/.test(name)) return oneLine(name);
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function oneLine(text: string): string {
  return printable(text).replace(/[\n\t]/g, ' ');
}

/** Returns the lines of a value, or nothing if one line suits it better. */
function blockOf(value: unknown): string[] | undefined {
  if (isScalar(value) || isFlatList(value)) return undefined;
  if (Array.isArray(value))
    return gridOf(value) ?? tableOf(value) ?? value.map((item) => `- ${formatValue(item)}`);
  const lines = fieldsOf(value as object).flatMap(([name, each]) => {
    const block = blockOf(each);
    return block
      ? [`${formatField(name)}:`, ...block.map((line) => INDENT + line)]
      : `${formatField(name)}: ${formatValue(each)}`;
  });
  return lines.length > 0 ? lines : undefined;
}

function gridOf(list: unknown[]): string[] | undefined {
  if (!list.every(isFlatList)) return undefined;
  const rows = list.map((row) =>
    row.map((cell) => (cell === null || cell === '' ? '.' : formatValue(cell))),
  );
  if (!fits(rows) || rows.some(({ length }) => length === 0 || length !== rows[0]!.length))
    return undefined;
  // All columns have the same width, so that a board's diagonals are straight.
  const width = rows.flat().reduce((most, { length }) => Math.max(most, length), 0);
  return rows.map((row) =>
    row
      .map((cell) => cell.padEnd(width))
      .join(' ')
      .trimEnd(),
  );
}

function tableOf(list: unknown[]): string[] | undefined {
  if (!list.every(isRecord)) return undefined;
  const names = [...new Set(list.flatMap((item) => fieldsOf(item).map(([name]) => name)))];
  if (names.length === 0 || names.length > MAX_COLUMNS) return undefined;
  const cellsOf = (item: object): string[] => {
    const fields = new Map(fieldsOf(item));
    return names.map((name) => formatValue(fields.get(name)));
  };
  const rows = [names.map(formatField), ...list.map(cellsOf)];
  return fits(rows) ? table(rows).split('\n') : undefined;
}
