import type { Append } from '@cairn/engine';
import type { FileToZip } from './zip';

/** Goes through a match once and gives `append` the lines of all its files. It pauses after each page of the log. */
export type Pass = (append: Append) => AsyncIterator<void>;

/**
 * Yields a match's files in order, each of which must be read before the next is asked for. One pass
 * writes all the files at once. So while one file streams, the following ones are kept in memory,
 * up to `keptChars` in all. Those that do not fit are left for another pass.
 */
export function* filesInOrder(
  names: readonly string[],
  pass: Pass,
  keptChars: number,
): Generator<FileToZip> {
  for (let next = 0; next < names.length;) {
    const name = names[next]!;
    const kept = new Map(names.slice(next + 1).map((later) => [later, [] as string[]]));
    yield { name, text: streamFile(name, pass, keeper(kept, keptChars)) };
    for (const [name, text] of kept) yield { name, text };
    next += 1 + kept.size;
  }
}

/** Streams one file of a pass. The lines of the other files go to `other`. */
export async function* streamFile(
  name: string,
  pass: Pass,
  other?: Append,
): AsyncGenerator<string> {
  let text = '';
  const pages = pass((file, lines) =>
    file === name ? void (text += lines) : other?.(file, lines),
  );
  while (!(await pages.next()).done) {
    yield text;
    text = '';
  }
}

/** Adds lines to the files in `kept`. When they are over the limit, it removes files from the end. */
function keeper(kept: Map<string, string[]>, limitChars: number): Append {
  const names = [...kept.keys()];
  let chars = 0;
  return (file, lines) => {
    if (!kept.get(file)?.push(lines)) return;
    for (chars += lines.length; chars > limitChars;) {
      const last = names.pop()!;
      for (const piece of kept.get(last)!) chars -= piece.length;
      kept.delete(last);
    }
  };
}
