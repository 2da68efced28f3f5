import { InputError, RecordReader, type Step } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { createHash } from 'node:crypto';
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
