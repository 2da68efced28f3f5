import { InputError, type TextFile } from '@cairn/engine';
import { readChosen } from '../files';

/** All of a match's files are held in the tab. `cairn verify` streams files of any size. */
const MAX_CHECKED_BYTES = 200 * 2 ** 20;

/**
 * Reads one match's files, and returns them by name. A file that cannot be read throws its error
 * only when its lines are asked for, so a stray file that no check needs does no harm.
 */
export async function load(folder: string, files: readonly File[]): Promise<Map<string, TextFile>> {
  const loaded = new Map<string, TextFile>(
    files.map(({ name }) => [name, { path: name, lines: [] }]),
  );
  let bytes = 0;
  // The smallest come first, so that one huge stray file does not use up the limit.
  for (const file of files.toSorted((one, other) => one.size - other.size)) {
    const path = folder + file.name;
    try {
      if ((bytes += file.size) > MAX_CHECKED_BYTES)
        throw new InputError(
          `${path}: the page checks up to ${MAX_CHECKED_BYTES / 2 ** 20} MiB for a match; cairn verify has no such limit`,
        );
      const text = await readChosen(file, MAX_CHECKED_BYTES, path);
      loaded.set(file.name, {
        path,
        lines: text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r\n?|\n/),
      });
    } catch (error) {
      const next = (): never => {
        throw error;
      };
      loaded.set(file.name, { path, lines: { [Symbol.iterator]: () => ({ next }) } });
    }
  }
  return loaded;
}
