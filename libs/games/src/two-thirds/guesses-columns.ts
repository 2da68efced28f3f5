import { counted, InputError, quote } from '@cairn/engine';
import {
  countsUp,
  doubt,
  kindOfHeading,
  kindOfValue,
  type Kind,
  type Table,
} from './guesses-header';
import { numberIn } from './guesses-rows';

export interface Column {
  index: number;
  heading: string;
  /** How a message names it: `column C ('Guess')`. */
  label: string;
  /** Its cells that are not empty. */
  values: string[];
  kind: Kind | undefined;
}

/** Which columns make up a player's name, and which are the rounds. */
export function chooseColumns(
  path: string,
  table: Table,
  { nameColumn, pickColumns }: { nameColumn?: string; pickColumns?: string },
  warn: (message: string) => void,
): { names: Column[]; picks: Column[] } {
  const columns = columnsOf(table);
  const tell = (message: string): void => warn(`${path}: ${message}`);
  const named =
    nameColumn === undefined ? [] : [find(`${path}: --name-column`, columns, nameColumn, tell)];
  const free = columns.filter((column) => !named.includes(column));
  const picks =
    pickColumns === undefined
      ? guessPicks(path, free, table.header !== undefined, tell)
      : findAll(`${path}: --pick-columns`, columns, pickColumns, tell);
  const twice = [...named, ...picks].find((column, at, all) => all.indexOf(column) < at);
  if (twice) throw new InputError(`${path}: ${twice.label} is asked for twice`);
  if (picks.length === 0) throw doubt(path, 'it has no picks: no column has numbers from 0 to 100');

  const rest = free.filter((column) => !picks.includes(column) && column.values.length > 0);
  const names = named.length > 0 ? named : guessNames(rest, picks[0]!);
  for (const column of rest) {
    const isClear = column.kind === 'name' || column.kind === 'email' || column.kind === 'time';
    if (!names.includes(column) && (!isClear || column.values.some(isNearPick)))
      tell(`${column.label} is left out`);
  }
  return { names, picks };
}

function columnsOf({ header, body }: Table): Column[] {
  const width = Math.max(header?.cells.length ?? 0, ...body.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, index) => {
    const heading = header?.cells[index] ?? '';
    const label = `column ${letterOf(index)}${heading && ` (${quote(heading)})`}`;
    let values = body.map(({ cells }) => cells[index] ?? '').filter(Boolean);
    const shared = kindOfValue(values[0]);
    const isUniform = shared && values.every((value) => kindOfValue(value) === shared);
    const kind = kindOfHeading(heading) ?? (isUniform ? shared : undefined);
    // Microsoft Forms writes this for everybody who did not sign in.
    if (kind === 'email' && values.every((value) => value === 'anonymous')) values = [];
    return { index, heading, label, values, kind };
  });
}

/** Columns headed as picks; failing those, columns that hold little else. */
function guessPicks(
  path: string,
  columns: Column[],
  hasHeader: boolean,
  tell: (message: string) => void,
): Column[] {
  const headed = columns.filter(({ kind }) => kind === 'pick');
  const isIndex = ({ index, heading }: Column): boolean => hasHeader && index === 0 && !heading;
  const unknown = columns.filter((column) => !column.kind && !isIndex(column));
  const likely = unknown.filter(({ values }) => values.some(isNearPick));
  const text = columns.find((column) => column.kind === 'name' || isText(column));

  for (const column of likely) {
    const { index, heading, label, values } = column;
    const refuse = (cause: string): InputError => doubt(path, `${label} ${cause}`);
    if (hasHeader && !heading) throw refuse('has numbers but no heading');
    if (headed.length > 0) throw refuse('has numbers, but its heading does not say they are picks');
    if (values.filter(isNearPick).length * 2 < values.length)
      throw refuse('has some picks, but mostly other things');
    if (!hasHeader && !text && column !== likely[0] && values.every((value) => /^0+$/.test(value)))
      throw refuse('has only zeros, as decimals written with a comma do');
    const isBeforeNames = text !== undefined && index < text.index;
    if ((likely.length === 1 && !isBeforeNames) || /^\d+$/.test(heading)) continue;
    if (values.length > 2 && countsUp(values)) throw refuse('counts up, as student numbers do');
    if (isBeforeNames && text.index < likely.at(-1)!.index)
      throw refuse('comes before the names, as student numbers do');
  }
  if (headed.length > 0) return inOrder(headed);
  const isNumbered = ({ heading }: Column): boolean => /^\d+$/.test(heading);
  const picks = unknown.filter((column) => likely.includes(column) || isNumbered(column));
  if (hasHeader && picks.length > 1) {
    for (const { label } of picks.filter((column) => !isNumbered(column)))
      tell(`${label} is read as a round`);
  }
  return picks;
}

/** Headings that differ only in a number, as `round2,round1` do, give the order of the rounds. */
function inOrder(columns: Column[]): Column[] {
  const stems = new Set(columns.map(({ heading }) => heading.toLowerCase().replace(/\d+/, '#')));
  const numberOf = ({ heading }: Column): number => Number(/\d+/.exec(heading)?.[0] ?? 0);
  return stems.size > 1
    ? columns
    : columns.toSorted((one, other) => numberOf(one) - numberOf(other));
}

function guessNames(columns: Column[], firstPick: Column): Column[] {
  const headed = columns.filter(({ kind }) => kind === 'name');
  const parts = [/first|given/i, /last|family|surname/i].flatMap(
    (part) => headed.find(({ heading }) => part.test(heading)) ?? [],
  );
  if (new Set(parts).size === 2) return parts;
  const texts = columns.filter(isText);
  const column =
    headed.toSorted((one, other) => other.values.length - one.values.length)[0] ??
    texts.find(({ heading }) => !heading) ??
    columns.find(({ kind }) => kind === 'email') ??
    texts.find(({ index }) => index < firstPick.index);
  return column ? [column] : [];
}

/** A pick or a near miss, such as 22.5 or -1, but not a student number, such as 1042 or 007. */
function isNearPick(cell: string): boolean {
  return numberIn(cell) <= 100 && !/^0\d\d/.test(cell);
}

function isText({ kind, values }: Column): boolean {
  return !kind && values.filter((value) => /\p{L}/u.test(value)).length * 2 > values.length;
}

function letterOf(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letterOf(Math.floor(index / 26) - 1) + last;
}

/** The column that a user means by a heading, or else by a number or a letter. */
function find(
  place: string,
  columns: Column[],
  text: string,
  tell: (message: string) => void,
): Column {
  const [headed, second] = withHeading(columns, text);
  if (second)
    throw new InputError(`${place}: two columns are headed ${quote(text)}; give a letter`);
  const key = text.trim().toUpperCase();
  const placed = columns.find(({ index }) => key === `${index + 1}` || key === letterOf(index));
  if (headed && placed && headed !== placed) tell(`${quote(text)} is read as ${headed.label}`);
  const column = headed ?? placed;
  if (column) return column;
  const headings = columns.map(({ heading }) => heading).filter(Boolean);
  const list = headings.length > 0 ? `: ${quote(headings.join(', '), 200)}` : '';
  throw new InputError(
    `${place}: there is no column ${quote(text)}; the file has ${counted(columns.length, 'column')}${list}`,
  );
}

function findAll(
  place: string,
  columns: Column[],
  list: string,
  tell: (message: string) => void,
): Column[] {
  // A question may have commas and hyphens of its own.
  const isHeading = (text: string): boolean => withHeading(columns, text).length > 0;
  return (isHeading(list) ? [list] : list.split(',')).flatMap((item) => {
    const ends = item.split('-');
    if (isHeading(item) || ends.length !== 2) return find(place, columns, item, tell);
    const [from, to] = ends.map((end) => find(place, columns, end, tell).index);
    if (from! > to!) throw new InputError(`${place}: the range ${quote(item)} runs backwards`);
    return columns.slice(from, to! + 1);
  });
}

function withHeading(columns: Column[], text: string): Column[] {
  const key = text.trim().toLowerCase();
  return columns.filter(({ heading }) => heading !== '' && heading.toLowerCase() === key);
}
