import { InputError, LineSplitter } from '@cairn/engine';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { getSystemErrorMap } from 'node:util';

export const MEBIBYTE = 1024 * 1024;
const CHUNK_BYTES = 32 * 1024;
/** A record's first line holds the match's whole configuration, which can have millions of numbers. */
const MAX_LINE_LENGTH = 100 * MEBIBYTE;

/** Expands a leading `~` to the home folder, as a shell would. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

/** Says why a file operation failed, without the error code and the path. */
export function causeOf(error: unknown): string {
  const { errno = 0, code, message } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return 'it is a folder, not a file';
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'it is not UTF-8 text; save it as UTF-8';
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Runs a read, and turns its failure into an `InputError` that names the path. */
export function tryRead<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${path}: ${causeOf(error)}`);
  }
}

export function isFolder(path: string): boolean {
  return tryRead(path, () => statSync(expandHome(path))).isDirectory();
}

/** Reads a UTF-8 file in chunks. The limit is checked along the way, because a pipe has no known size. */
function* readChunks(path: string, limitBytes = Infinity): Generator<string> {
  const file = tryRead(path, () => openSync(expandHome(path), 'r'));
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let total = 0, bytes = 1; bytes > 0; total += bytes) {
      if (total > limitBytes) {
        throw new InputError(
          `${path}: it is over the limit of ${limitBytes < MEBIBYTE ? `${limitBytes / 1024} KiB` : `${limitBytes / MEBIBYTE} MiB`}`,
        );
      }
      bytes = tryRead(path, () => readSync(file, chunk));
      yield tryRead(path, () => decoder.decode(chunk.subarray(0, bytes), { stream: bytes > 0 }));
    }
  } finally {
    closeSync(file);
  }
}

export function readText(path: string, limitBytes: number): string {
  return [...readChunks(path, limitBytes)].join('');
}

/** Yields a file's lines without their line ends. Only one line is in memory at a time. */
export function* readLines(path: string): Generator<string> {
  const splitter = new LineSplitter(path, MAX_LINE_LENGTH);
  for (const piece of readChunks(path)) yield* splitter.push(piece);
  yield* splitter.end();
}
