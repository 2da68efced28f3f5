import { stringify } from 'csv-stringify/sync';

/**
 * Formats rows for a spreadsheet. A name such as =SUM(A1) is escaped, so that it is not run as a
 * formula. The first rows of a file get a byte order mark, so that the file is read as UTF-8.
 */
export function csvRows(rows: unknown[][], { areFirst }: { areFirst: boolean }): string {
  return stringify(rows, { bom: areFirst, escape_formulas: true });
}
