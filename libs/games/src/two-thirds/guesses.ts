import { counted, foldName, grouped, InputError, MAX_SEATS, quote } from '@cairn/engine';
import { chooseColumns, doubt, hasPicks, listed } from './guesses-columns';
import { countFurtherHeaders, findHeader } from './guesses-header';
import { tidyName, uniqueNames } from './guesses-names';
import { joinRounds, readPicks } from './guesses-players';
import { readRows, type Row } from './guesses-rows';
import { isPicksFile, sumsUp, withoutSummaries } from './guesses-summaries';
import { MAX_ROUNDS } from './rules';

export const MAX_GUESSES_BYTES = 4 * 1024 * 1024;
/** The heading of a column that says `yes` for a name that is no longer in the class. */
export const REMOVED = 'removed';
const MAX_PICKS = 200_000;

export type GuessOptions = { nameColumn?: string; pickColumns?: string; skipInvalid?: boolean };
/** rounds[r][player] is a pick, or null for a late player. The `removed` players cannot win. */
export type Guesses = { names: string[]; rounds: (number | null)[][]; removed: number[] };

/** Reads picks that were collected elsewhere, and says which columns it read. In doubt, it refuses. */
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
  const say = ({ line, cells }: Row, what: string): void =>
    warn(`${path}:${line}: ${quote(cells.join(', '))} is read as ${what}`);

  const all = readRows(path, text);
  if (all.length === 0) throw new InputError(`${path}: it is empty`);
  const { nameColumn = '', pickColumns = '', skipInvalid } = options;
  const table = findHeader(all, [nameColumn, pickColumns, ...pickColumns.split(/[,-]/)]);
  for (const row of table.titles) say(row, 'a title, not as a player');
  const rows = withoutSummaries(path, table, warn);
  if (rows.length === 0) throw new InputError(`${path}: it has no picks, only a header`);
  const { names, picks, others } = chooseColumns(path, { ...table, body: rows }, options);
  const body = rows.slice(countFurtherHeaders(rows, picks, others));
  for (const row of rows.slice(0, -body.length)) say(row, 'a header, not as a player');

  const typed = body.map(({ cells }) => tidyName(names.map(({ index }) => cells[index] ?? '')));
  const isRepeated = names.length > 0 && new Set(typed.map(foldName)).size < typed.length;
  const round = others.find(({ kind, values }) => kind === 'round' && new Set(values).size > 1);
  const isByRound = round !== undefined && isRepeated && picks.length === 1;
  if (round && !isByRound && (isRepeated || names.length === 0 || !pickColumns))
    throw doubt(path, `${round.label} needs repeated names and one column of picks`);
  const left = others.filter((column) => hasPicks(column) && !(isByRound && column === round));
  warn(
    `${path}: picks are read from ${listed(picks)}` +
      (names.length > 0 ? `; names from ${listed(names)}` : '; no column has names') +
      (isByRound ? `; rounds from ${round.label}` : '') +
      (left.length > 0 ? `; the numbers in ${listed(left)} are left out` : ''),
  );

  if (!isPicksFile(table.header) && typed.every((name) => /^round ?\d+$/i.test(name)))
    throw new InputError(`${path}: its rows are rounds; it needs a row per player`);
  if (typed.at(-1) === '' && body.length > 3 && sumsUp(body, body.length - 1)) {
    const cause = `${path}:${body.at(-1)!.line}: the last row has no name, and has the totals or averages of the others`;
    if (typed.some(Boolean)) throw new InputError(`${cause}; delete it, or name its player`);
    warn(`${cause}; it is read as a player`);
  }
  for (const row of body)
    if (names.length > 0 && !row.separated) say(row, 'a player with no picks');
  limit(picks.length * body.length, 'pick', MAX_PICKS);
  limit(isByRound ? new Set(round.values).size : picks.length, 'round', MAX_ROUNDS);
  const read = readPicks(path, body, picks, skipInvalid ? warn : undefined);
  if (read.flat().every((pick) => pick === null)) throw new InputError(`${path}: it has no picks`);
  let players = body.map((row, at) => ({ ...row, name: typed[at]!, picks: read[at]! }));
  if (isByRound) players = joinRounds(path, players, round);
  const length = Math.max(...players.map((player) => player.picks.length));
  limit(players.length, 'player', MAX_SEATS);
  limit(players.length * length, 'pick', MAX_PICKS);

  const marks = others.find(({ words }) => words === REMOVED)?.index ?? -1;
  const seats = [...players.keys()];
  const removed = new Set(seats.filter((at) => isRemoved(path, players[at]!, marks)));
  return {
    names: uniqueNames(path, players, removed, warn),
    rounds: Array.from({ length }, (_, at) => players.map((player) => player.picks[at] ?? null)),
    removed: [...removed],
  };
}

function isRemoved(path: string, { line, cells }: Row, index: number): boolean {
  const mark = cells[index] ?? '';
  if (/^(yes|no|)$/i.test(mark)) return /^yes$/i.test(mark);
  throw new InputError(`${path}:${line}: '${REMOVED}' is yes, no or empty, not ${quote(mark)}`);
}
