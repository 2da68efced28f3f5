import { InputError } from './errors';
import { grouped } from './text';

const MAX_BLANK_LINES = 100_000;

/** Cuts pieces of text into lines at LF, CRLF or CR. Unlike `readline`, it bounds a line's length. */
export class LineSplitter {
  private partial = '';
  private afterReturn = false;

  constructor(
    private readonly source: string,
    private readonly maxLength: number,
  ) {}

  push(piece: string): string[] {
    const text = this.afterReturn ? piece.replace(/^\n/, '') : piece;
    const lines = text.replace(/\r\n?/g, '\n').split('\n');
    if (piece !== '') this.afterReturn = piece.endsWith('\r');
    lines[0] = this.partial + lines[0];
    if (lines.some((line) => line.length > this.maxLength)) {
      throw new InputError(
        `${this.source}: a line is over the limit of ${grouped(this.maxLength)} characters`,
      );
    }
    this.partial = lines.pop()!;
    return lines;
  }

  end(): string[] {
    return this.partial === '' ? [] : [this.partial];
  }
}

/** Tells which lines of a file are blank, and refuses a file that goes on and on with nothing else. */
export class BlankLines {
  private inARow = 0;

  /** An error names `source`, if it is given. */
  constructor(private readonly source?: string) {}

  isBlank(line: string): boolean {
    this.inARow = line.trim() === '' ? this.inARow + 1 : 0;
    if (this.inARow <= MAX_BLANK_LINES) return this.inARow > 0;
    const cause = `the file is over the limit of ${grouped(MAX_BLANK_LINES)} blank lines in a row`;
    throw new InputError(this.source === undefined ? cause : `${this.source}: ${cause}`);
  }
}
