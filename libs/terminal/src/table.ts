import { printable } from '@cairn/engine';
import textTable from 'text-table';

/** Lays rows out as aligned columns. Each cell stays on one line, and cannot control the terminal. */
export function table(rows: (string | number)[][]): string {
  return textTable(
    rows.map((row) => row.map((cell) => printable(String(cell)).replace(/[\n\t]/g, ' '))),
  );
}
