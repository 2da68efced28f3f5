import { isNested, labelOfKey, NOTHING, shortened, wordFor } from './words';

/** These limits keep the page quick whatever a view holds. `docs/limits.md` lists them too. */
const MAX_VALUES = 5000;
const MAX_ITEMS = 100;
const MAX_DEPTH = 6;
const MAX_TEXT_LENGTH = 500;
const MAX_COLUMNS = 12;
const MAX_GRID_SIDE = 40;
const MAX_CELL_LENGTH = 12;

const BOARD_KEY = /board|grid|cells|squares/i;
const BY_SEAT_KEY = /^(scores|totals|points|hands|players|seats)$|BySeat$/;

/** How a value is shown. `omitted` counts the items that were left out. */
export type Layout =
  | { kind: 'text'; text: string }
  /** An empty cell is an empty string. `isFlat` means that the game numbers the cells in one list. */
  | { kind: 'grid'; rows: string[][]; isFlat: boolean }
  | { kind: 'fields'; fields: { label: string; value: Layout }[]; omitted: number }
  | {
      kind: 'table';
      columns: string[];
      rows: { label?: string; cells: Layout[] }[];
      omitted: number;
    };

/** Decides how to show any JSON value, within the limits above. `names` are the seats' names. */
export function layOut(view: unknown, names: readonly string[]): Layout {
  let valuesLeft = MAX_VALUES;

  /** Lays out the first items, for as long as the limits allow. */
  function some<Item, Laid>(items: Item[], lay: (item: Item, at: number) => Laid): Laid[] {
    const laid: Laid[] = [];
    while (laid.length < Math.min(items.length, MAX_ITEMS) && valuesLeft > 0)
      laid.push(lay(items[laid.length]!, laid.length));
    return laid;
  }

  function lay(value: unknown, key: string, depth: number): Layout {
    valuesLeft--;
    if (!isNested(value)) return text(wordFor(value));
    const entries = Object.entries(value);
    if (entries.length === 0) return text('none');
    if (depth === MAX_DEPTH || valuesLeft <= 0) return text('…');
    if (!Array.isArray(value)) return fields(entries, labelOfKey, depth);

    const isBySeat = value.length === names.length && BY_SEAT_KEY.test(key);
    const grid = isBySeat ? undefined : gridOf(value, key, names.length);
    if (grid && grid.rows.flat().length <= valuesLeft) {
      valuesLeft -= grid.rows.flat().length;
      return grid;
    }
    const columns = columnsOf(value);
    if (columns) {
      const rows = some(value as Record<string, unknown>[], (row, at) => ({
        label: isBySeat ? names[at] : undefined,
        cells: columns.map((column) =>
          lay(Object.hasOwn(row, column) ? row[column] : null, column, depth + 1),
        ),
      }));
      return {
        kind: 'table',
        columns: columns.map(labelOfKey),
        rows,
        omitted: value.length - rows.length,
      };
    }
    if (isBySeat) return fields(entries, (seat) => names[Number(seat)]!, depth);
    if (value.some(isNested)) return fields(entries, (index) => index, depth);
    const shown = shortened(value.slice(0, MAX_ITEMS).map(wordFor).join(', '), MAX_TEXT_LENGTH);
    const isWhole = value.length <= MAX_ITEMS && shown.length <= MAX_TEXT_LENGTH;
    return { kind: 'text', text: isWhole ? shown : `${shown} (${value.length} in all)` };
  }

  function fields(
    entries: [string, unknown][],
    label: (key: string) => string,
    depth: number,
  ): Layout {
    const shown = some(entries, ([key, value]) => ({
      label: label(key),
      value: lay(value, key, depth + 1),
    }));
    return { kind: 'fields', fields: shown, omitted: entries.length - shown.length };
  }

  // A view that is just a list has no key to say what it is, and is most likely a board.
  return lay(view, 'board', 0);
}

const text = (words: string): Layout => ({ kind: 'text', text: shortened(words, MAX_TEXT_LENGTH) });

function gridOf(
  items: unknown[],
  key: string,
  seats: number,
): (Layout & { kind: 'grid' }) | undefined {
  const isFlat = !items.every(Array.isArray);
  const rows = isFlat ? squareOf(items, key, seats) : (items as unknown[][]);
  const width = rows?.[0]?.length ?? 0;
  if (!rows || width === 0 || Math.max(rows.length, width) > MAX_GRID_SIDE) return undefined;
  const fits = (cell: unknown): boolean =>
    !isNested(cell) && wordFor(cell).length <= MAX_CELL_LENGTH;
  if (!rows.every((row) => row.length === width && row.every(fits))) return undefined;
  const wordForCell = (cell: unknown): string => (wordFor(cell) === NOTHING ? '' : wordFor(cell));
  return { kind: 'grid', rows: rows.map((row) => row.map(wordForCell)), isFlat };
}

/** A hand of nine cards is no board. A board is named as one, or has empty cells and is not one value for each seat. */
function squareOf(items: unknown[], key: string, seats: number): unknown[][] | undefined {
  const side = Math.sqrt(items.length);
  const hasEmptyCells = side > 2 && items.length !== seats && items.includes(null);
  if (side < 2 || !Number.isInteger(side) || !(BOARD_KEY.test(key) || hasEmptyCells))
    return undefined;
  return Array.from({ length: side }, (_, row) => items.slice(row * side, (row + 1) * side));
}

/** The keys of a list of objects, if they are few enough for a table. */
function columnsOf(items: unknown[]): string[] | undefined {
  const shown = items.slice(0, MAX_ITEMS);
  if (!shown.every((item) => isNested(item) && !Array.isArray(item))) return undefined;
  const columns = [...new Set(shown.flatMap((item) => Object.keys(item as object)))];
  return columns.length > 0 && columns.length <= MAX_COLUMNS ? columns : undefined;
}
