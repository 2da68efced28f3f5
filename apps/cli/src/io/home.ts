import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { causeOf } from '@cairn/files';
import { makeFolder } from './make-folder';
import { warn } from './terminal';

/** Stores secrets, one per file, in a folder under `~/.cairn` that only the user can read. */
export class HomeFolder {
  private readonly path: string;

  constructor(...names: string[]) {
    this.path = join(homedir(), '.cairn', ...names.map(fileName));
  }

  read(name: string): string | undefined {
    const file = join(this.path, fileName(name));
    return statSync(file, { throwIfNoEntry: false }) && readFileSync(file, 'utf8');
  }

  /** Returns the text of every file, newest first. */
  readAll(): string[] {
    const files = statSync(this.path, { throwIfNoEntry: false })
      ? readdirSync(this.path).map((file) => join(this.path, file))
      : [];
    return files
      .sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs)
      .map((file) => readFileSync(file, 'utf8'));
  }

  /** If the write fails, it only warns, so that the match can still be played. */
  write(name: string, text: string): void {
    try {
      makeFolder(this.path, 0o700);
      writeFileSync(join(this.path, fileName(name)), text, { mode: 0o600 });
    } catch (error) {
      warn(`cannot save a secret in ${this.path}: ${causeOf(error)}`);
    }
  }

  remove(name: string): void {
    rmSync(join(this.path, fileName(name)), { force: true });
  }
}

/** Escapes a name, so that it cannot refer to a file outside the folder. */
function fileName(name: string): string {
  const escaped = name.replace(/[^\w-]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
  // A nickname of emoji can be too long for a file once it is escaped.
  return escaped.length <= 255 ? escaped : createHash('sha256').update(name).digest('hex');
}
