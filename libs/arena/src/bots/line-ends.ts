import { expandHome } from '@cairn/files';
import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** Linux reads no more than this of a `#!` line. */
const MAX_SHEBANG_BYTES = 256;

/**
 * Finds a script in a shell command whose `#!` line ends in CRLF. The system takes the CR for a part of
 * the interpreter's name, and its own error does not make that clear.
 */
export function findWindowsScript(command: string): string | undefined {
  return [...command.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)]
    .map(([, doubleQuoted, singleQuoted, bare = '']) => doubleQuoted ?? singleQuoted ?? bare)
    .find((word) => /^#!.*\r\n/.test(startOfFile(expandHome(word))));
}

/** It is empty unless the path names a regular file that can be read. */
function startOfFile(path: string): string {
  let file: number | undefined;
  try {
    if (!statSync(path).isFile()) return '';
    const bytes = Buffer.alloc(MAX_SHEBANG_BYTES);
    file = openSync(path, 'r');
    return bytes.toString('utf8', 0, readSync(file, bytes));
  } catch {
    return '';
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
