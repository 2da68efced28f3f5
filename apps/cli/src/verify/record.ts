import {
  checkRecord,
  lastly,
  RECORD_FILE,
  RecordReader,
  type Checked,
  type FindGame,
  type TextFile,
} from '@cairn/engine';
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expandHome, readLines, tryRead } from '@cairn/files';

export const onDisk = (path: string): TextFile => ({ path, lines: readLines(path) });

/** Checks a record on disk, and the files in its folder. */
export function checkRecordFile(path: string, findGame: FindGame): Checked {
  const folder = dirname(path);
  // A record with another name may share its folder with others, so the files there are not checked.
  const names =
    basename(path) === RECORD_FILE ? tryRead(folder, () => readdirSync(expandHome(folder))) : [];
  const beside = new Map(names.map((name) => [name, onDisk(join(folder, name))]));
  return lastly(
    checkRecord(new RecordReader(findGame, createHash('sha256')), onDisk(path), beside),
  );
}
