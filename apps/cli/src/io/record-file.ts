import {
  fileNames,
  InputError,
  readHeader,
  RECORD_FILE,
  RecordReader,
  type Step,
} from '@cairn/engine';
import { findGame } from '@cairn/games';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readLines } from './files';

/** A record on disk. */
export class RecordFile extends RecordReader {
  constructor(readonly path: string) {
    super(findGame, createHash('sha256'));
  }

  /** As `RecordReader.steps`, with the path in every `InputError`. */
  override *steps(): Generator<Step, void> {
    try {
      yield* super.steps(readLines(this.path));
    } catch (error) {
      if (!(error instanceof InputError) || error.message.startsWith(this.path)) throw error;
      throw new InputError(`${this.path}:${Math.max(this.line, 1)}: ${error.message}`);
    }
  }
}

/** The files that the match recorded in a folder wrote, if there is one. */
export function filesOfRecord(folder: string): Set<string> {
  const record = join(folder, RECORD_FILE);
  try {
    const [firstLine] = readLines(record);
    // A run that could not write its first line leaves an empty record, and nothing else.
    if (firstLine === undefined) return new Set([RECORD_FILE]);
    const { game, header } = readHeader(firstLine, findGame);
    return new Set([
      RECORD_FILE,
      ...fileNames(
        game,
        header.seats.map((seat) => seat.name),
      ),
    ]);
  } catch {
    return new Set();
  }
}
