import { InputError, quote } from '@cairn/engine';
import { isNumber, numberIn, type Row } from './guesses-rows';

const MAX_TITLE_ROWS = 20;

/** The heading of a column that says `yes` for a name that is no longer in the class. */
export const REMOVED = 'removed';

export type Kind = 'name' | 'email' | 'time' | 'pick' | 'other';

/** Headings that nobody would give as a name or a pick. The first match counts. */
const LABELS: [Kind, RegExp][] = [
  ['name', /^((your|full|first|last|given|family|student|player|team|nick|sur) ?)?names?$/],
  ['name', /^(student|player|participant|who|nom|nombre|naam)s?$/],
  ['email', /^((your|student) )?(e ?mail( address)?|user ?name)$/],
  ['time', /^(time ?stamp|date|(date|start|completion|last modified) ?time|time|submitted( at)?)$/],
  ['other', /^(id|no|nr|index|unnamed \d+|(total )?(score|points))$/],
  ['other', /^(student|matric\w*|roll|candidate|seat) ?(id|number|no|nr)$/],
  ['pick', /^((your|first|second|third|\d+(st|nd|rd|th)) )?(guess(es)?|picks?|choice|answer)$/],
  ['pick', /^(round|runde|ronda|guess|pick|game|trial|number|question|r|q) ?\d+$/],
  ['pick', /^(first|second|third|\d+(st|nd|rd|th)) round$/],
  [
    'pick',
    /^(please )?(pick|guess|choose|enter) (an?|your) (whole )?(number|integer|guess|pick)\b/,
  ],
];

/** Words that tell what a column holds, once its row is known to be the header. */
const HINTS: [Kind, RegExp][] = [
  ['other', /^(points|feedback|why|how did|explain)\b|\b(score|points|feedback|winner|rank)$/],
  ['other', /\b(student|matric\w*|roll|candidate|seat|phone|group) ?(number|no|nr)\b/],
  ['other', /^(average|mean|total|sum|target)\b|\b(reason\w*|comments?|notes?)$/],
  ['pick', /\b(guess|pick|round ?\d+|0 (\w+ )?100|two thirds|2 3)\b/],
  ['other', /\b(s?id|age|year|group|section|grade)\b|^matri/],
  ['time', /\b(time ?stamp|time)$/],
  ['email', /\be ?mail\b/],
  ['name', /\b(nick|sur)?name\b/],
];

/** A file without its title. */
export interface Table {
  header: Row | undefined;
  body: Row[];
}

/** An error for a layout that could be read in two ways. */
export function doubt(place: string, cause: string): InputError {
  return new InputError(
    `${place}: ${cause}; use --name-column and --pick-columns to say which columns to read`,
  );
}

/** What a heading says that its column holds, if it says. */
export function kindOfHeading(heading: string): Kind | undefined {
  return match(LABELS, heading) ?? match(HINTS, heading);
}

/** Whether a cell is an e-mail address or a time, which no heading is. */
export function kindOfValue(cell = ''): Kind | undefined {
  if (/^[^\s@]+@[^\s@]+$/.test(cell)) return 'email';
  return /^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\b\d\d?:\d\d/.test(cell) ? 'time' : undefined;
}

/** Whether the cells are consecutive numbers, from `start` if it is given. */
export function countsUp(cells: string[], start = numberIn(cells[0])): boolean {
  return cells.every((cell, index) => numberIn(cell) === start + index);
}

/**
 * Parts the header and any title from the players. A row is the header only on evidence, since it
 * could be a player with a bad pick. `given` has what the user called columns, in lower case.
 */
export function findHeader(
  path: string,
  rows: Row[],
  given: string[],
  warn: (message: string) => void,
): Table {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const found = top.findIndex(({ cells }) => cells.some(isNumber));
  const firstNumeric = found < 0 ? top.length : found;
  const say = ({ line, cells }: Row, what: string): void =>
    warn(`${path}:${line}: ${quote(cells.join(', '))} is read as ${what}`);
  const isGiven = (cell: string): boolean => !isNumber(cell) && given.includes(cell.toLowerCase());

  const evidence = top.map(({ cells }, index) => {
    const labels = cells.filter((cell) => match(LABELS, cell) ?? isGiven(cell)).length;
    const numbers = cells.filter(isNumber);
    const next = rows[index + 1]?.cells ?? [];
    if (cells.some(kindOfValue) && labels < 2) return 0;
    if (cells.length === 1 && next.length > 1 && !next.every(isNumber)) return 0;
    if (cells.some((cell) => /^name$/i.test(cell))) return labels;
    if (index > firstNumeric && labels < 2) return 0;
    return countsUp(numbers, 1) && (numbers.length === 0 || !isNumber(cells[0])) ? labels : 0;
  });
  const best = Math.max(...evidence);
  const at = best > 0 ? evidence.indexOf(best) : top.findIndex(isUnlabelledHeader);

  function isUnlabelledHeader({ cells }: Row, index: number): boolean {
    if (index > firstNumeric || cells.some(kindOfValue)) return false;
    if (index === firstNumeric) {
      const below = rows.slice(index + 1).map((row) => row.cells[0]!);
      const isPandas = cells[0] === '' && countsUp(cells.slice(1), 0);
      return isPandas && below.length > 0 && countsUp(below, 0);
    }
    const player = top[firstNumeric]?.cells ?? [];
    const overPicks = cells.filter((cell, column) => cell !== '' && isNumber(player[column]));
    if (overPicks.length === 0 || cells.length < player.length) return false;
    const stems = new Set(overPicks.map((cell) => cell.replace(/\d{1,4}$/, '')));
    const isSeries = stems.size === 1 && new Set(overPicks).size > 1;
    const isOverStamps = player.some((cell, column) => kindOfValue(cell) && cells[column]);
    return isSeries || isOverStamps || overPicks.every((cell) => kindOfHeading(cell) === 'pick');
  }

  const header = rows[at];
  if (header) {
    for (const row of top.slice(0, at).filter(({ cells }) => cells.some(isNumber)))
      say(row, 'a title, not as a player');
    if (best < Math.min(2, header.cells.length) && !header.cells.some((cell) => /name/i.test(cell)))
      say(header, 'the header');
    const text = header.cells.join();
    return { header, body: rows.slice(at + 1).filter(({ cells }) => cells.join() !== text) };
  }

  const player = top[firstNumeric];
  if (!player) return { header, body: rows };
  const isTitle = (row: Row, index: number): boolean => {
    if (row.cells.filter(Boolean).length > 1) return false;
    const isApart = rows[index + 1]!.line > row.line + 1;
    const isProse = /\S \S+ \S+ \S|: /.test(row.cells.join());
    return isApart || isProse || (player.separated && !row.separated);
  };
  const start = top.findIndex((row, index) => index === firstNumeric || !isTitle(row, index));
  for (const row of top.slice(0, start)) say(row, 'a title, not as a player');
  const first = rows[start]!;
  const word = first.cells.find((cell, column) => cell !== '' && isNumber(player.cells[column]));
  if (first !== player && word && !first.cells.some(kindOfValue) && given.length === 0)
    throw doubt(`${path}:${first.line}`, `${quote(word)} could be a heading or a bad pick`);
  const numbers = first.cells.filter(isNumber);
  if (numbers.length > 1 && countsUp(numbers, 1)) say(first, 'a player, not as the header');
  return { header, body: rows.slice(start) };
}

function match(patterns: [Kind, RegExp][], heading: string): Kind | undefined {
  const words = heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  return patterns.find(([, pattern]) => pattern.test(words))?.[0];
}
