import { InputError, quote } from '@cairn/engine';
import { appendFileSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { causeOf, expandHome, MEBIBYTE } from '@cairn/files';
import { makeFolder } from './make-folder';

/** Text that is buffered for longer moves to V8's old generation, where garbage collection is expensive. */
const FLUSH_AT_LENGTH_PER_FILE = 128 * 1024;
const MAX_UNWRITTEN_LENGTH = 4 * MEBIBYTE;

/** The output files of a match or a series. No file is kept open between flushes, so there can be thousands. */
export class OutputFolder {
  readonly path: string;
  private readonly unwritten = new Map<string, string>();
  private unwrittenLength = 0;

  /** Removes the `earlier` files, which Cairn wrote. Throws if any other file would be overwritten. */
  constructor(path: string, files: readonly string[], earlier: ReadonlySet<string>) {
    this.path = expandHome(path);
    const badName = files.find((file) => basename(file) !== file);
    if (badName) throw new InputError(`${quote(badName)} cannot be the name of an output file`);

    const present = this.tryWrite(() => {
      makeFolder(this.path);
      return readdirSync(this.path);
    });
    const wanted = new Set(files);
    const foreign = present.find((file) => wanted.has(file) && !earlier.has(file));
    if (foreign) {
      const why = `no ${files[0]} here shows that Cairn wrote it`;
      throw new InputError(
        `${join(path, foreign)}: not replaced, since ${why}; move it, or choose another --out`,
      );
    }
    this.tryWrite(() =>
      present.forEach((file) => earlier.has(file) && rmSync(join(this.path, file))),
    );
  }

  append(file: string, lines: string): void {
    this.unwritten.set(file, (this.unwritten.get(file) ?? '') + lines);
    this.unwrittenLength += lines.length;
    const enough = Math.min(this.unwritten.size * FLUSH_AT_LENGTH_PER_FILE, MAX_UNWRITTEN_LENGTH);
    if (this.unwrittenLength > enough) this.flush();
  }

  flush(): void {
    this.tryWrite(() =>
      this.unwritten.forEach((text, file) => appendFileSync(join(this.path, file), text)),
    );
    this.unwritten.clear();
    this.unwrittenLength = 0;
  }

  /** Replaces a file's text. If the new text cannot be written in full, the old text stays. */
  replace(file: string, text: string): void {
    const temporary = join(this.path, `.${file}.${process.pid}`);
    this.tryWrite(() => {
      try {
        writeFileSync(temporary, text);
        renameSync(temporary, join(this.path, file));
      } finally {
        rmSync(temporary, { force: true });
      }
    });
  }

  removeIfEmpty(): void {
    this.tryWrite(() => readdirSync(this.path).length === 0 && rmdirSync(this.path));
  }

  private tryWrite<Value>(write: () => Value): Value {
    try {
      return write();
    } catch (cause) {
      throw new Error(`cannot write to ${this.path}: ${causeOf(cause)}`, { cause });
    }
  }
}
