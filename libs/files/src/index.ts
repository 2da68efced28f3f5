import { InputError, LineSplitter } from '@cairn/engine';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { getSystemErrorMap } from 'node:util';

export const MEBIBYTE = 1024 * 1024;
const CHUNK_BYTES = 32 * 1024;
/** A record's first line holds its whole configuration, such as three bags of 2,000,000 pebbles. */
const MAX_LINE_LENGTH = 100 * MEBIBYTE;

/** Does for `~` what a shell would have done. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

/** Why a file operation failed, in the system's words. */
export function causeOf(error: unknown): string {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return 'it is a folder, not a file';
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text; save it as UTF-8';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Runs a read, and turns its failure into an `InputError` that names the path. */
export function reading<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}`);
  }
}

export function isFolder(path: string): boolean {
  return reading(path, () => statSync(expandHome(path))).isDirectory();
}

/** A UTF-8 file, a piece at a time. It may be a pipe, so its size is known only by reading. */
function* readPieces(path: string, limitBytes = Infinity): Generator<string> {
  const file = reading(path, () => openSync(expandHome(path), 'r'));
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let total = 0, bytes = 1; bytes > 0; total += bytes) {
      if (total > limitBytes) {
        throw new InputError(
          `${path}: it is over the limit of ${limitBytes < MEBIBYTE ? `${limitBytes / 1024} KiB` : `${limitBytes / MEBIBYTE} MiB`}`,
        );
      }
      bytes = reading(path, () => readSync(file, chunk));
      yield reading(path, () => decoder.decode(chunk.subarray(0, bytes), { stream: bytes > 0 }));
    }
  } finally {
    closeSync(file);
  }
}

export function readText(path: string, limitBytes: number): string {
  return [...readPieces(path, limitBytes)].join('');
}

/** A file's lines, without their ends. Only one is in memory at a time. */
export function* readLines(path: string): Generator<string> {
  const splitter = new LineSplitter(path, MAX_LINE_LENGTH);
  for (const piece of readPieces(path)) yield* splitter.push(piece);
  yield* splitter.end();
}
