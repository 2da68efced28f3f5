import { InputError, quote } from '@cairn/engine';
import { appendFileSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { causeOf, expandHome, MEBIBYTE } from '@cairn/files';
import { makeFolder } from './make-folder';

/** Text that waits longer than this to be written outlives the young heap, where collecting it is cheap. */
const FLUSH_AT_LENGTH_PER_FILE = 128 * 1024;
const MAX_UNWRITTEN_LENGTH = 4 * MEBIBYTE;

/** The files of a match or a series. They grow at each `flush`, and none is held open, so there may be thousands. */
export class OutputFolder {
  readonly path: string;
  private readonly unwritten = new Map<string, string>();
  private unwrittenLength = 0;

  /** Removes the files that Cairn wrote there earlier, and refuses to replace any others. */
  constructor(path: string, files: readonly string[], earlier: ReadonlySet<string>) {
    this.path = expandHome(path);
    const stray = files.find((file) => basename(file) !== file);
    if (stray) throw new InputError(`${quote(stray)} cannot be the name of an output file`);

    const present = this.writing(() => {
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
    this.writing(() =>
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
    this.writing(() =>
      this.unwritten.forEach((text, file) => appendFileSync(join(this.path, file), text)),
    );
    this.unwritten.clear();
    this.unwrittenLength = 0;
  }

  /** Replaces a file's text. If the new text cannot be written in full, the old text stays. */
  replace(file: string, text: string): void {
    const draft = join(this.path, `.${file}.${process.pid}`);
    this.writing(() => {
      try {
        writeFileSync(draft, text);
        renameSync(draft, join(this.path, file));
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }

  removeIfEmpty(): void {
    this.writing(() => readdirSync(this.path).length === 0 && rmdirSync(this.path));
  }

  private writing<Value>(write: () => Value): Value {
    try {
      return write();
    } catch (cause) {
      throw new Error(`cannot write to ${this.path}: ${causeOf(cause)}`, { cause });
    }
  }
}
