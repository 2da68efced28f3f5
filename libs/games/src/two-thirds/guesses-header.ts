import { kindOfHeading } from './guesses-headings';
import { isFigure, isNumber, type Row } from './guesses-rows';

const MAX_TITLE_ROWS = 20;

/** A file's header, if it has one, and the rows above and below that. */
export type Table = { titles: Row[]; header?: Row; body: Row[] };
type Placed = { index: number };

const isWord = (cell = ''): boolean => cell !== '' && !isFigure(cell);

const isCount = (cell: string, at: number): boolean => cell === `${at + 1}`;
const isKnown = (cell: string): boolean => ['name', 'pick'].includes(kindOfHeading(cell) ?? '');

/** Finds the row that heads the columns. `given` has what the user called columns. */
export function findHeader(rows: Row[], given: string[]): Table {
  const asked = given.map((name) => name.trim().toLowerCase());
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const first = top.findIndex(({ cells }) => cells.some(isNumber));
  const above = first < 0 ? top : top.slice(0, first);

  /** A heading that the user named counts for more than one that the reader recognises. */
  function evidence({ cells }: Row, at: number): number {
    const named = cells.filter((cell) => isWord(cell) && asked.includes(cell.toLowerCase()));
    const count = cells.filter(isKnown).length + 3 * named.length;
    const next = rows[at + 1]?.cells ?? [];
    // A player may be called "Student" and a title may be "Round 1", so one heading is not always enough.
    if (cells.length === 1 && (at > above.length || (next.length > 1 && !next.every(isNumber))))
      return 0;
    return count > 1 || cells.filter(isFigure).every(isCount) ? count : 0;
  }
  /** Without known headings, the header is the widest row with words above the first numbers. */
  function width({ cells }: Row): number {
    const isOverNumber = (cell: string, index: number): boolean =>
      isWord(cell) && isNumber(top[first]?.cells[index]);
    const isTitle = cells.length === 1 && top[first]?.cells.length !== 1;
    return cells.some(isOverNumber) && !isTitle ? cells.length : 0;
  }

  const header = best(top, evidence) ?? best(above, width);
  if (header) {
    const [at, text] = [rows.indexOf(header), header.cells.join()];
    const body = rows.slice(at + 1).filter(({ cells }) => cells.join() !== text);
    return { titles: rows.slice(0, at), header, body };
  }
  // A name followed only by a separator is a late player, unless it reads as a sentence or an empty line sets it apart.
  const start = rows.findIndex(
    ({ line, cells, separated }, at) =>
      at >= first ||
      (separated && rows[at + 1]!.line === line + 1 && !/\S \S+ \S+ \S|: /.test(cells.join())),
  );
  return { titles: rows.slice(0, start), header, body: rows.slice(start) };
}

/** The first of the rows with the highest score, if that is above 0. */
function best(rows: Row[], score: (row: Row, at: number) => number): Row | undefined {
  const scores = rows.map(score);
  return rows[scores.indexOf(Math.max(1, ...scores))];
}

/**
 * How many rows at the top of a body are further headers. They come before the first pick, and have
 * a known heading, or no figure in a column such as the time. Any other row is a player with no good pick.
 */
export function countFurtherHeaders(body: Row[], picks: Placed[], others: Placed[]): number {
  const top = body.slice(0, MAX_TITLE_ROWS);
  const first = top.findIndex(({ cells }) => picks.some(({ index }) => isNumber(cells[index])));
  const hasFigures = (index: number): boolean =>
    body.slice(first).every(({ cells }) => isFigure(cells[index]));
  const isHeader = ({ cells }: Row): boolean =>
    picks.some(({ index }) => isKnown(cells[index] ?? '')) ||
    others.some(({ index }) => !isFigure(cells[index]) && hasFigures(index));
  return top.slice(0, Math.max(first, 0)).findLastIndex(isHeader) + 1;
}
