import { counted, grouped, InputError, MAX_NAME_LENGTH, quote } from '@cairn/engine';
import { chooseColumns, type Column } from './guesses-columns';
import { findHeader, REMOVED, type Table } from './guesses-header';
import { isNumber, numberIn, readRows, type Row } from './guesses-rows';

export const MAX_GUESSES_BYTES = 4 * 1024 * 1024;
const MAX_PLAYERS = 10_000;
const MAX_ROUNDS = 1_000;
const MAX_PICKS = 200_000;
const MAX_LISTED = 100;
const MAX_SUMMARY_ROWS = 10;

const SUMMARY =
  /^((grand|class|round|the) )?((sub)?totals?|sum|summe|gesamt|average|avg|mean|median|mittelwert|moyenne|promedio|target|(2\/3|two.thirds)( .*)?)( (guess|pick|of .*|\(.*\)))?[:.]?$/i;
/** These could be nicknames, so they count only below a surer summary. */
const STATISTIC = /^(min|max|minimum|maximum|count|mode|std|stdev|winner|winning \w+):?$/i;

export interface GuessOptions {
  nameColumn?: string;
  pickColumns?: string;
  skipInvalid?: boolean;
}

/** rounds[r][player] is a pick, or null for a late player. */
export interface Guesses {
  names: string[];
  rounds: (number | null)[][];
  /** Those who cannot win, if the file has a column for that. */
  removed?: number[];
}

/** Reads picks collected elsewhere: a row per player, a column per round. In doubt, it refuses. */
export function readGuesses(
  path: string,
  text: string,
  options: GuessOptions,
  warn: (message: string) => void,
): Guesses {
  function limit(count: number, noun: string, max: number): void {
    if (count > max)
      throw new InputError(`${path}: it has ${counted(count, noun)}; the limit is ${grouped(max)}`);
  }
  const rows = readRows(path, text);
  if (rows.length === 0) throw new InputError(`${path}: it is empty`);
  const { nameColumn, pickColumns } = options;
  const given = [nameColumn, pickColumns, ...(pickColumns?.split(/[,-]/) ?? [])].flatMap(
    (heading) => heading?.trim().toLowerCase() ?? [],
  );
  const { table, marked } = withoutRemovals(path, findHeader(path, rows, given, warn));
  const body = withoutSummaries(path, table, warn);
  if (body.length === 0) throw new InputError(`${path}: it has no picks, only a header`);
  limit(body.length, 'player', MAX_PLAYERS);

  const columns = chooseColumns(path, { ...table, body }, options, warn);
  limit(columns.picks.length, 'round', MAX_ROUNDS);
  limit(columns.picks.length * body.length, 'pick', MAX_PICKS);
  const typed = body.map(({ cells }) => tidy(columns.names.map(({ index }) => cells[index] ?? '')));
  if (!isPicksFile(table) && typed.every((name) => /^round ?\d+$/i.test(name)))
    throw new InputError(`${path}: its rows are rounds; it needs a row per player`);

  const rounds = readPicks(path, body, columns.picks, options.skipInvalid ?? false, warn);
  if (rounds.every((picks) => picks.every((pick) => pick === null)))
    throw new InputError(`${path}: it has no picks`);
  if (
    typed.at(-1) === '' &&
    body.length > 3 &&
    sumsUp(body.at(-1)!, body.slice(0, -1), columns.picks)
  ) {
    const cause = `${path}:${body.at(-1)!.line}: the last row has no name, and has the totals or averages of the others`;
    if (typed.some(Boolean)) throw new InputError(`${cause}; delete it, or name its player`);
    warn(`${cause}; it is read as a player`);
  }
  if (columns.names.length > 0) {
    for (const { line, cells } of body.filter(({ separated }) => !separated))
      warn(`${path}:${line}: ${quote(cells.join())} is read as a player with no picks`);
  }
  const removed = marked && [...body.keys()].filter((at) => marked.has(body[at]!.line));
  return { names: uniqueNames(path, body, typed, warn), rounds, removed };
}

const isRemovals = (heading: string): boolean => heading.toLowerCase() === REMOVED;

/** Empties the column of removals of a table that has one, and gives the lines that it marks. */
function withoutRemovals(path: string, table: Table): { table: Table; marked?: Set<number> } {
  const { header, body } = table;
  const at = header?.cells.findIndex(isRemovals) ?? -1;
  if (at < 0) return { table };
  const marked = new Set<number>();
  for (const { line, cells } of body) {
    const mark = cells[at] ?? '';
    if (/^yes$/i.test(mark)) marked.add(line);
    else if (!/^(no)?$/i.test(mark))
      throw new InputError(`${path}:${line}: '${REMOVED}' is yes, no or empty, not ${quote(mark)}`);
  }
  const emptied = body.map((row) => ({
    ...row,
    cells: row.cells.map((cell, index) => (index === at ? '' : cell)),
  }));
  return { table: { header, body: emptied }, marked };
}

/** Whether the header is that of `picks.csv`, in which a player may be called anything. */
function isPicksFile({ header }: Table): boolean {
  return (
    header?.cells.every(
      (cell, at) => cell === (at === 0 ? 'name' : `round${at}`) || isRemovals(cell),
    ) ?? false
  );
}

function withoutSummaries(path: string, table: Table, warn: (message: string) => void): Row[] {
  const { header, body } = table;
  const labels = body.map(({ cells }) => cells.find((cell) => cell && !isNumber(cell)) ?? '');
  const marked: boolean[] = [];
  for (const label of labels)
    marked.push(SUMMARY.test(label) || (marked.at(-1) === true && STATISTIC.test(label)));

  const isOurs = isPicksFile(table);
  const others = body.filter((_, at) => !marked[at]);
  const rounds = header?.cells.slice(1).map((_, at) => ({ index: at + 1 })) ?? [];
  return body.filter((row, at) => {
    if (!marked[at]) return true;
    const what = `${path}:${row.line}: ${quote(labels[at]!)}`;
    const unclear = `${what} could be a player or a summary; delete the row, or rename the player`;
    if (isOurs && row.cells.slice(1).every((cell) => cell === '' || isPick(cell))) {
      const isAtFoot = at >= Math.max(others.length, body.length - MAX_SUMMARY_ROWS);
      if (isAtFoot && sumsUp(row, others, rounds)) throw new InputError(unclear);
      warn(`${what} is read as a player; delete the row if it is a summary`);
      return true;
    }
    // A label on its own may have its figures in the row below.
    if (row.cells.filter(Boolean).length === 1) throw new InputError(unclear);
    warn(`${what} is read as a summary, not as a player`);
    return false;
  });
}

/** Whether in every round the row has the others' total, their average, or two thirds of it. */
function sumsUp(row: Row, others: Row[], rounds: Pick<Column, 'index'>[]): boolean {
  const filled = rounds.filter(({ index }) => row.cells[index]);
  return (
    filled.some(({ index }) => numberIn(row.cells[index]) > 0) &&
    filled.every(({ index }) => {
      const picks = others.map(({ cells }) => numberIn(cells[index])).filter(Number.isFinite);
      const sum = picks.reduce((total, pick) => total + pick, 0);
      const figures = [sum, sum / picks.length, (2 * sum) / (3 * picks.length)];
      return picks.length > 1 && figures.map(Math.round).includes(numberIn(row.cells[index]));
    })
  );
}

function isPick(cell: string): boolean {
  const value = numberIn(cell);
  return Number.isInteger(value) && value <= 100 && !cell.startsWith('-');
}

function readPicks(
  path: string,
  body: Row[],
  columns: Column[],
  skipInvalid: boolean,
  warn: (message: string) => void,
): Guesses['rounds'] {
  const faults: string[] = [];
  let count = 0;
  const byPlayer = body.map(({ line, cells }) =>
    columns.map(({ index, label }) => {
      const cell = cells[index] ?? '';
      if (isPick(cell)) return numberIn(cell);
      if (cell !== '' && ++count <= MAX_LISTED)
        faults.push(
          `${path}:${line}: ${label}: ${quote(cell)} is not a whole number from 0 to 100`,
        );
      return null;
    }),
  );
  if (count > MAX_LISTED)
    faults.push(`${path}: and ${counted(count - MAX_LISTED, 'more cell')} like those`);
  if (count > 0 && !skipInvalid)
    throw new InputError([...faults, '--skip-invalid counts such picks as late'].join('\n'));
  for (const fault of faults) warn(`${fault}; counted as late`);
  return columns.map((_, round) => byPlayer.map((picks) => picks[round] ?? null));
}

/** One printable line, without the apostrophe that keeps a spreadsheet from seeing a formula. */
function tidy(parts: string[]): string {
  return parts
    .join(' ')
    .replace(/^'(?=[=+\-@\uff1d\uff0b\uff0d\uff20])/, '')
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]+/gu, ' ')
    .trim();
}

function uniqueNames(
  path: string,
  body: Row[],
  typed: string[],
  warn: (message: string) => void,
): string[] {
  const fold = (name: string): string => name.normalize().toLowerCase();
  const fit = (name: string, suffix = ''): string =>
    name
      .slice(0, MAX_NAME_LENGTH - suffix.length)
      .replace(/[\ud800-\udbff]$/, '')
      .trimEnd() + suffix;
  // A made-up name gives way to one that somebody typed, even further down.
  const reserved = new Set(typed.map((name) => fold(fit(name))));
  const taken = new Set<string>();
  const numbers = new Map<string, number>();
  return typed.map((full, at) => {
    const base = fit(full) || `player${at + 1}`;
    const isFree = (name: string): boolean =>
      !taken.has(fold(name)) && ((full !== '' && name === base) || !reserved.has(fold(name)));
    // Long names that differ only where the number goes share a count.
    const stem = fold(fit(base, ` (${MAX_PLAYERS})`));
    let name = base;
    while (!isFree(name)) {
      const number = (numbers.get(stem) ?? 1) + 1;
      numbers.set(stem, number);
      name = fit(base, ` (${number})`);
    }
    taken.add(fold(name));
    if (full !== '' && name !== full) {
      const cause = name === base ? 'is too long' : 'is repeated';
      warn(
        `${path}:${body[at]!.line}: the name ${quote(full)} ${cause}, and becomes ${quote(name, MAX_NAME_LENGTH)}`,
      );
    }
    return name;
  });
}
