import { stringify } from 'csv-stringify/sync';

/** Rows for a spreadsheet, in which a name such as =SUM(A1) stays text. A file's first rows have a BOM, so that it is read as UTF-8. */
export function csvRows(rows: unknown[][], { areFirst }: { areFirst: boolean }): string {
  return stringify(rows, { bom: areFirst, escape_formulas: true });
}
