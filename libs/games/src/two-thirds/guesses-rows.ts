import { grouped, InputError } from '@cairn/engine';
import { CsvError, parse } from 'csv-parse/sync';

const MAX_LINES = 50_000;
const MAX_COLUMNS = 1_100;
const SAMPLE_LENGTH = 64 * 1024;

export interface Row {
  line: number;
  /** Trimmed, and without the empty ones at the end. */
  cells: string[];
  /** Whether it has a separator, as a late player's row does and a typed title does not. */
  separated: boolean;
}

/** The number in a cell, which may have a decimal point or a decimal comma, or else NaN. */
export function numberIn(cell = ''): number {
  return isNumber(cell) ? Number(cell.replace(',', '.')) : NaN;
}

/** Whether a cell is any number, be it a pick or not. */
export function isNumber(cell = ''): boolean {
  return /^[+-]?(\d{1,40}([.,]\d{1,40})?|\.\d{1,40})(e[+-]\d+)?$/i.test(cell);
}

export const isEmail = (cell: string): boolean => /^[^\s@]+@[^\s@]+$/.test(cell);

/** Whether a cell is a number, a date, a time or an e-mail address, which headings seldom are. */
export function isFigure(cell = ''): boolean {
  return isNumber(cell) || isEmail(cell) || /^\d{1,4}[-/.]\d\d?[-/.]\d|\b\d\d?:\d\d/.test(cell);
}

/** The rows of a CSV that are not empty, each with the line on which it starts. */
export function readRows(path: string, text: string): Row[] {
  const [hint = '', declared] = /^\ufeff?(?:"?sep=(.)"?[,;\t]*(?=[\r\n]))?/iu.exec(text)!;
  const body = text.slice(hint.length);
  const rows: Row[] = [];
  let line = 1;
  const refuse = (cause: string): InputError => new InputError(`${path}:${line}: ${cause}`);
  const unclosed = 'a quotation mark is not closed at the end of its cell';

  function keep(record: string[]): null {
    const cells = record.map((cell) => cell.trim());
    while (cells.at(-1) === '') cells.pop();
    if (cells.length > MAX_COLUMNS)
      throw refuse(`a file may have at most ${grouped(MAX_COLUMNS)} columns`);
    const isFence = /^```\w*$/.test(record[0]!) && record.length === 1;
    if (cells.length > 0 && !isFence) rows.push({ line, cells, separated: record.length > 1 });
    // With `relax_quotes`, a stray quote would swallow the rows down to the next one.
    if (cells.some((cell) => /^"[^"\r\n]*[\r\n]/.test(cell))) throw refuse(unclosed);
    if (line > MAX_LINES) throw refuse(`a file may have at most ${grouped(MAX_LINES)} lines`);
    line += record.join().split(/\r\n?|\n/).length;
    return null;
  }

  try {
    parse(body, {
      delimiter: declared ?? separatorOf(body),
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      on_record: keep,
    });
  } catch (error) {
    throw error instanceof CsvError ? refuse(unclosed) : error;
  }
  return rows;
}

/** Commas come last, since names and decimals have them too. */
function separatorOf(text: string): string {
  if (/^name,/i.test(text)) return ',';
  const lines = text
    .slice(0, SAMPLE_LENGTH)
    .replace(/"[^"]*"/g, '')
    .replace(/,[ \t]+/g, ',')
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '');
  const having = (mark: string): string[] => lines.filter((line) => line.includes(mark));
  const separates = (mark: string): boolean => {
    const numeric = having(mark).filter((line) => line.split(mark).some(isNumber));
    return numeric.length * 2 >= lines.length || having(mark).length >= (having(',').length || 1);
  };
  const marks = having(';').length >= having('\t').length ? [';', '\t'] : ['\t', ';'];
  return marks.find(separates) ?? ',';
}
