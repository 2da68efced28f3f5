import { botSeats } from '@cairn/arena';
import {
  fileNames,
  InputError,
  readHeader,
  RECORD_FILE,
  RecordReader,
  type FindGame,
  type Game,
  type Header,
  type Seat,
  type Step,
} from '@cairn/engine';
import { findGame } from '@cairn/games';
import { findGameOr, gameNamed } from '@cairn/loader';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readLines } from '@cairn/files';

/** A record on disk. */
export class RecordFile extends RecordReader {
  constructor(
    readonly path: string,
    find: FindGame,
  ) {
    super(find, createHash('sha256'));
  }

  /** Like `RecordReader.steps`, but every `InputError` starts with the path and line. */
  override *steps(): Generator<Step, void> {
    try {
      yield* super.steps(readLines(this.path));
    } catch (error) {
      if (!(error instanceof InputError) || error.message.startsWith(this.path)) throw error;
      throw new InputError(`${this.path}:${Math.max(this.line, 1)}: ${error.message}`);
    }
  }
}

/** The file that receives the standard error of a user's bot. */
export const stderrFile = (seat: Seat): string => `seat${seat}_stderr.txt`;

/** Lists the files that a match may write, starting with its record. */
export function filesOf(game: Game | undefined, header: Header): string[] {
  const names = header.seats.map((seat) => seat.name);
  return [
    RECORD_FILE,
    ...(game ? fileNames(game, names) : []),
    ...botSeats(header).map(stderrFile),
  ];
}

/** Lists the files that belong to the record in a folder. The list is empty if there is no record. */
export function filesOfRecord(folder: string): Set<string> {
  try {
    const [firstLine] = readLines(join(folder, RECORD_FILE));
    // A run that could not write its first line leaves an empty record, and nothing else.
    if (firstLine === undefined) return new Set([RECORD_FILE]);
    const { header } = readHeader(firstLine, () => 'any');
    return new Set(filesOf(findGame(header.game, header.gameVersion), header));
  } catch {
    return new Set();
  }
}

/** Returns a lookup for the built-in games, and for the user's game at `path` if one is given. */
export async function findGameWith(path: string | undefined): Promise<FindGame> {
  return findGameOr(path === undefined ? undefined : await gameNamed(path));
}
