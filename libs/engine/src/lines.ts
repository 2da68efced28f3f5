import { InputError } from './errors';
import { grouped } from './text';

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
