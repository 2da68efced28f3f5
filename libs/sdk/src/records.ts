import { resultOf, storyOf } from '@cairn/arena';
import {
  BreachError,
  checkRecord,
  InputError,
  lastly,
  RECORD_FILE,
  RecordReader,
} from '@cairn/engine';
import { findGameOr, gameNamedNow, ownGame } from '@cairn/loader';
import { createHash } from 'node:crypto';
import type { MatchResult } from './play';
import type { MatchOptions } from './prepare';

/** A record of a user's game can be read only with that game's definition, or the path of its module. */
export type RecordOptions = Partial<Pick<MatchOptions, 'game'>>;

export interface VerifyResult {
  verdict: 'pass' | 'fail' | 'unreadable';
  /** The rules that the record breaks, each with its line. */
  breaches: { line: number; rule: string; message: string }[];
  /** Why the record could not be checked, if it could not. */
  unreadable: string[];
}

export interface ReplayResult extends MatchResult {
  /** The lines that `cairn replay` prints. */
  story: string[];
}

/** Checks the text of a `match.jsonl`. */
export function verify(record: string, options: RecordOptions = {}): VerifyResult {
  const file = { path: RECORD_FILE, lines: linesOf(record) };
  const { breaches, unreadable } = lastly(checkRecord(readerFor(options), file, new Map()));
  const verdict = breaches.length > 0 ? 'fail' : unreadable.length > 0 ? 'unreadable' : 'pass';
  return { verdict, breaches, unreadable };
}

/** Replays the text of a `match.jsonl`. Throws an `InputError` that names the line if the record is not legal. */
export function replay(record: string, options: RecordOptions = {}): ReplayResult {
  const reader = readerFor(options);
  try {
    const story = [...storyOf(reader, reader.steps(linesOf(record)))].flatMap(linesOf);
    const { game, match } = reader.current;
    return { ...resultOf(game, match.finished(match.end!), new Map()), story };
  } catch (cause) {
    if (!(cause instanceof BreachError || cause instanceof InputError)) throw cause;
    const rule = cause instanceof BreachError ? `${cause.rule}: ` : '';
    throw new InputError(`${RECORD_FILE}:${reader.line}: ${rule}${cause.message}`, { cause });
  }
}

function readerFor({ game }: RecordOptions): RecordReader {
  const own = typeof game === 'string' ? gameNamedNow(game) : game && ownGame(game);
  return new RecordReader(findGameOr(own), createHash('sha256'));
}

function linesOf(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
}
