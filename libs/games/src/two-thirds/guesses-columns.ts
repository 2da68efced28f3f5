import { counted, InputError, quote } from '@cairn/engine';
import type { Table } from './guesses-header';
import { inRoundOrder, kindOfHeading, parseHeading, type Heading } from './guesses-headings';
import { isEmail, isFigure, numberIn } from './guesses-rows';

const MAX_NAMED_COLUMNS = 12;
const ADVICE = 'use --name-column and --pick-columns to say which columns to read';

export interface Column extends Heading {
  index: number;
  heading: string;
  /** How a message names it: `column C ('Guess')`. */
  label: string;
  /** Its cells that are not empty. */
  values: string[];
  kind: ReturnType<typeof kindOfHeading>;
}

/** An error for a layout that could be read in two ways. */
export const doubt = (path: string, cause: string): InputError =>
  new InputError(`${path}: ${cause}; ${ADVICE}`);

/** Names columns in a message. */
export function listed(columns: Column[]): string {
  const labels = columns.slice(0, MAX_NAMED_COLUMNS).map(({ label }) => label);
  const more = columns.length - labels.length;
  return labels.join(', ') + (more > 0 ? ` and ${counted(more, 'more column')}` : '');
}

/** The columns that make up a name, those of the picks in the order of the rounds, and the others. */
export function chooseColumns(
  path: string,
  table: Table,
  { nameColumn, pickColumns }: { nameColumn?: string; pickColumns?: string },
): Record<'names' | 'picks' | 'others', Column[]> {
  const columns = columnsOf(table);
  const named = nameColumn ? [find(`${path}: --name-column`, columns, nameColumn)] : [];
  const free = columns.filter((column) => !named.includes(column));
  let picks: Column[];
  if (pickColumns) picks = findAll(`${path}: --pick-columns`, columns, pickColumns);
  else picks = table.header ? picksByHeading(path, free) : picksByPlace(path, free, named[0]);
  const twice = [...named, ...picks].find((column, at, all) => all.indexOf(column) < at);
  if (twice) throw new InputError(`${path}: ${twice.label} is asked for twice`);
  if (picks.length === 0) throw doubt(path, 'it has no picks: no column has numbers from 0 to 100');

  const rest = free.filter((column) => !picks.includes(column) && column.values.length > 0);
  const names = named.length > 0 ? named : findNames(rest, picks[0]!);
  return { names, picks, others: rest.filter((column) => !names.includes(column)) };
}

function columnsOf({ header, body }: Table): Column[] {
  const width = Math.max(header?.cells.length ?? 0, ...body.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => {
    const heading = header?.cells[index] ?? '';
    const label = `column ${letterOf(index)}${heading && ` (${quote(heading)})`}`;
    const values = body.map(({ cells }) => cells[index] ?? '').filter(Boolean);
    const kind = kindOfHeading(heading);
    return { index, heading, label, values, kind, ...parseHeading(heading) };
  });
}

/** One column that is plainly headed as the pick, or several whose headings differ by a number. */
function picksByHeading(path: string, columns: Column[]): Column[] {
  const numeric = columns.filter(hasPicks);
  // The first column may number the rows. Any other could hold the decimals of a pick.
  const unheaded = numeric.find(({ index, heading }) => index > 0 && !heading);
  if (unheaded) throw doubt(path, `${unheaded.label} has numbers but no heading`);

  const plain = columns.filter(({ kind }) => kind === 'pick');
  const isNumbered = (column: Column): boolean =>
    /^\d+$/.test(column.heading) ||
    (column.numbers.length > 0 &&
      numeric.some((other) => other !== column && other.words === column.words));
  const candidates = plain.length > 0 ? plain : columns.filter(isNumbered);
  if (candidates.length === 0 && numeric.length > 0)
    throw doubt(path, `no heading plainly says "pick"; there are numbers in ${listed(numeric)}`);
  const rounds = candidates.length > 1 ? inRoundOrder(candidates) : candidates;
  if (rounds) return rounds;
  const cause = 'could be picks, but their headings do not differ just by the number of a round';
  throw doubt(path, `${listed(candidates)} ${cause}`);
}

/** With no header, the picks must follow the names, or be the only column of numbers. */
function picksByPlace(path: string, columns: Column[], name = columns.find(isText)): Column[] {
  const picks = columns.filter(hasPicks);
  const isClear = ({ index, values }: Column): boolean =>
    values.filter(isNearPick).length * 2 >= values.length &&
    (name ? name.index < index : picks.length === 1);
  if (picks.every(isClear)) return picks;
  throw doubt(path, `it has no header to say what the numbers in ${listed(picks)} are`);
}

function findNames(columns: Column[], firstPick: Column): Column[] {
  const headed = columns.filter(({ kind }) => kind === 'name');
  const parts = [/first|given/i, /last|family|surname/i].flatMap(
    (part) => headed.find(({ heading }) => part.test(heading)) ?? [],
  );
  if (new Set(parts).size === 2) return parts;
  const texts = columns.filter(isText);
  const column =
    headed.toSorted((one, other) => other.values.length - one.values.length)[0] ??
    texts.find(({ heading, words }) => !heading || /\bname\b/.test(words)) ??
    columns.find(({ values }) => values.every(isEmail)) ??
    texts.find(({ index }) => index < firstPick.index);
  return column ? [column] : [];
}

/** A pick or a near miss, such as -1, but not a student number, such as 1042 or 007. */
const isNearPick = (cell: string): boolean => numberIn(cell) <= 100 && !/^0\d\d/.test(cell);
export const hasPicks = ({ values }: Column): boolean => values.some(isNearPick);

function isText({ values }: Column): boolean {
  const words = values.filter((value) => /\p{L}/u.test(value) && !isFigure(value));
  return words.length * 2 > values.length;
}

function letterOf(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letterOf(Math.floor(index / 26) - 1) + last;
}

/** The column that a user means by a heading, or else by a number or a letter. */
function find(place: string, columns: Column[], text: string): Column {
  const [headed, second] = withHeading(columns, text);
  if (second) throw new InputError(`${place}: ${quote(text)} heads two columns; give a letter`);
  const key = text.trim().toUpperCase();
  const placed = columns.find(({ index }) => key === `${index + 1}` || key === letterOf(index));
  const column = headed ?? placed;
  if (column) return column;
  throw new InputError(`${place}: there is no column ${quote(text)}; it has ${listed(columns)}`);
}

function findAll(place: string, columns: Column[], list: string): Column[] {
  // A question may have commas and hyphens of its own.
  const isHeading = (text: string): boolean => withHeading(columns, text).length > 0;
  return (isHeading(list) ? [list] : list.split(',')).flatMap((item) => {
    const ends = item.split('-');
    if (isHeading(item) || ends.length !== 2) return find(place, columns, item);
    const [from, to] = ends.map((end) => find(place, columns, end).index);
    if (from! > to!) throw new InputError(`${place}: the range ${quote(item)} runs backwards`);
    return columns.slice(from, to! + 1);
  });
}

function withHeading(columns: Column[], text: string): Column[] {
  const key = text.trim().toLowerCase();
  return columns.filter(({ heading }) => heading !== '' && heading.toLowerCase() === key);
}
