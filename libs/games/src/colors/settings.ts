import { InputError, quote } from '@cairn/engine';
import { parse } from 'csv-parse/sync';
import { Pair, parseLines } from 'dot-properties';

export type Key = 'decks' | 'count' | 'players' | 'names' | 'strategy' | 'seed';

/** A key's values, as they stand on one line. */
export interface Setting {
  key: Key;
  values: string[];
  /** The number in a key such as `player2`, or else 0. */
  order: number;
  line: number;
}

interface Row {
  cells: string[];
  line: number;
}

const NUMBER_OF = '(number|num|no|nr|n)(of)?';
/** Matched against a key's letters and digits, in lower case. */
const SPELLINGS: [Key, RegExp][] = [
  ['decks', new RegExp(`^(${NUMBER_OF})?(card)?decks?(count|number)?$`)],
  ['count', new RegExp(`^(${NUMBER_OF}players?|players?(count|number)|count)$`)],
  ['players', /^players?$/],
  ['names', /^((players?)?names?\d?|names?of(the)?players|player\d(name)?)$/],
  ['strategy', /^strateg(y|ies)$/],
  ['seed', /^seed$/],
];

/** Matches the start of a property: a key, which may contain spaces, followed by `=`, `:` or a space and a number. */
const PROPERTY = /^\s*(\p{L}[\p{L}\d ._-]{0,40}?)\s*(?:[=:]| (?=\d+\s*$))/u;

/** Matches a comment: a line that starts with `#` or `!`, a spreadsheet's `sep=` line, or `#` at the end of a line. `Player #2` is not a comment. */
const COMMENT = /^\s*[#!].*|^sep=.$|\s#(?!\d).*/;

const orderOf = (key = ''): number => Number(/\d/.exec(key)?.[0] ?? 0);

function keyOf(text = ''): Key | undefined {
  const letters = text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  return SPELLINGS.find(([, spelling]) => spelling.test(letters))?.[0];
}

/**
 * The settings in a `start.txt` of any form: Java properties, CSV under a header, or rows that each
 * open with a key. Lines above the first key are a title.
 */
export function readSettings(
  path: string,
  text: string,
  isStrategy: (text: string) => boolean,
  warn: (message: string) => void,
): Setting[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(COMMENT, ''));
  const isProperty = (line: string): boolean => keyOf(PROPERTY.exec(line)?.[1]) !== undefined;
  const first = lines.findIndex((line) => isProperty(line) || line.split(/[,;\t]/).some(keyOf));
  if (first < 0) throw new InputError(whyNoKey(path, lines));

  // A line with `=` above the first known key is a misspelt key, so it is not skipped as a title.
  const body = lines.map((line, at) => (at >= first || /^[\w ]+=/.test(line) ? line : ''));
  lines.forEach((line, at) => {
    if (body[at] !== line && /[^\s,;]/.test(line))
      warn(`${path}:${at + 1}: ${quote(line)} is read as a title`);
  });
  if (isProperty(lines[first]!)) return propertyRows(body).map((row) => afterKey(path, row));
  const rows = csvRows(path, body);
  return isHeader(rows)
    ? underHeader(path, rows, isStrategy)
    : rows.map((row) => afterKey(path, row));
}

function whyNoKey(path: string, lines: string[]): string {
  const filled = lines.findIndex((line) => /[^\s,;]/.test(line));
  if (filled < 0) return `${path}: the file is empty`;
  const bare = lines.findIndex((line) => /^[\s",;]*\d/.test(line));
  const at = bare < 0 ? filled : bare;
  const cause =
    bare < 0
      ? 'is no key or header that Colors knows.'
      : 'has no header, so which number is the decks?';
  return `${path}:${at + 1}: ${quote(lines[at]!)} ${cause} Write lines such as decks=2 and players=3`;
}

function propertyRows(lines: string[]): Row[] {
  // In Java a space would end the key.
  const text = lines
    .map((line) => line.replace(PROPERTY, (_, key) => `${key.replaceAll(' ', '\\ ')}=`))
    .join('\n');
  return parseLines(text, true).flatMap((node) =>
    node instanceof Pair
      ? [
          {
            cells: [node.key, node.value.trim()],
            line: text.slice(0, node.range?.[0]).split('\n').length,
          },
        ]
      : [],
  );
}

function csvRows(path: string, lines: string[]): Row[] {
  const rows = lines.flatMap((text, at) => {
    try {
      const [cells = []] = parse(text, {
        delimiter: [',', ';', '\t'],
        relax_quotes: true,
        ltrim: !text.includes('\t'),
      });
      return cells.some((cell) => cell.trim())
        ? [{ cells: cells.map((cell) => cell.trim()), line: at + 1 }]
        : [];
    } catch {
      throw new InputError(`${path}:${at + 1}: a quote in ${quote(text)} is not closed`);
    }
  });
  // A spreadsheet keeps the empty columns to the left of a table.
  const margin = Math.min(...rows.map(({ cells }) => cells.findIndex(Boolean)));
  return rows.map(({ cells, line }) => ({
    cells: cells.slice(margin, cells.findLastIndex(Boolean) + 1),
    line,
  }));
}

/** Whether the first row is a header. It is if it has several keys, or if the next row starts with a number and not a key. */
function isHeader([first, second]: Row[]): boolean {
  const keys = first!.cells.filter((cell) => keyOf(cell) && !/\d/.test(cell));
  return (
    keys.length > 1 ||
    (second !== undefined && !keyOf(second.cells[0]) && /^\d+$/.test(second.cells[0]!))
  );
}

function knownKey(path: string, text: string, line: number): Key {
  const key = keyOf(text);
  if (key) return key;
  throw new InputError(
    `${path}:${line}: ${quote(text)} is none of decks, player count, player names, strategy and seed`,
  );
}

function afterKey(path: string, { cells: [key = '', ...values], line }: Row): Setting {
  return { key: knownKey(path, key, line), values, order: orderOf(key), line };
}

/** A row may have more cells than the header, since names and strategies are lists. */
function underHeader(
  path: string,
  [header, ...rows]: Row[],
  isStrategy: (text: string) => boolean,
): Setting[] {
  const keys = header!.cells.map((cell) =>
    cell === '' ? undefined : knownKey(path, cell, header!.line),
  );
  if (rows.length === 0)
    throw new InputError(`${path}:${header!.line}: no row of values follows this header`);
  const named = keys.lastIndexOf('names');

  return rows.flatMap(({ cells, line }) => {
    const extra = Math.max(cells.length - keys.length, 0);
    const strategies = keys.includes('strategy')
      ? Math.min(Math.max(cells.filter(isStrategy).length - 1, 0), extra)
      : 0;
    // If no column is headed as the names, the cells after the last column are the names.
    const namesAt = named >= 0 ? named : keys.indexOf('players');
    const left = [...cells];
    const settings = keys.flatMap((key, column): Setting[] => {
      const more = key === 'strategy' ? strategies : column === namesAt ? extra - strategies : 0;
      const values = left.splice(0, 1 + more);
      return key || values.some(Boolean)
        ? [{ key: key ?? 'names', values, order: orderOf(header!.cells[column]), line }]
        : [];
    });
    return [
      ...settings,
      { key: 'names', values: left, order: orderOf(header!.cells.at(-1)), line },
    ];
  });
}
