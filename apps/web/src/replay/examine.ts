import {
  checkRecord,
  counted,
  InputError,
  RecordReader,
  type Checked,
  type Entry,
  type Host,
  type TextFile,
} from '@cairn/engine';
import { findGame, games } from '@cairn/games';
import { Timeline } from './timeline';

/** All of a record is held in the tab. `cairn verify` streams one of any size. */
export const MAX_CHECKED_BYTES = 200 * 2 ** 20;
const STEPS_AT_A_TIME = 5000;

/** A file that is wholly in memory, so that a breach can be shown in place. */
export interface Loaded extends TextFile {
  lines: string[];
}

export interface Examined extends Checked {
  files: Loaded[];
  /** A record, as far as it is legal. */
  timeline?: Timeline;
}

export function loaded(path: string, text: string): Loaded {
  return { path, lines: text.replace(/\r?\n$/, '').split(/\r\n?|\n/) };
}

/** Checks one match's files by the same code as `cairn verify`: a record with any files beside it, or another program's output. */
export async function examine(
  files: Loaded[],
  onProgress: (line: number, lines: number) => void,
): Promise<Examined> {
  const records = files.filter(
    ({ path, lines }) => /\.jsonl?$/i.test(path) || lines[0]?.includes('"cairn-match"'),
  );
  if (records.length > 1)
    throw new InputError(
      'choose the files of one match at a time; cairn verify checks many at once',
    );
  return {
    files,
    ...(records[0] ? await examineRecord(records[0], files, onProgress) : examineOutput(files)),
  };
}

async function examineRecord(
  record: Loaded,
  files: Loaded[],
  onProgress: (line: number, lines: number) => void,
): Promise<Omit<Examined, 'files'>> {
  const reader = new RecordReader(findGame);
  const steps = checkRecord(reader, record, new Map(files.map((file) => [file.path, file])));
  const entries: Entry[] = [];
  let next = steps.next();
  for (; !next.done; next = steps.next()) {
    if (entries.push(next.value.entry) % STEPS_AT_A_TIME !== 0) continue;
    onProgress(reader.line, record.lines.length);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return {
    ...next.value,
    timeline:
      entries.length > 0
        ? new Timeline(reader.current.game, reader.current.match.header, entries)
        : undefined,
  };
}

function examineOutput(files: Loaded[]): Checked {
  const kinds = games.flatMap(({ files }) => files?.transcripts ?? []);
  const paths = files.map(({ path }) => path);
  const kind = kinds.find(({ among }) => among(paths).length > 0) ?? kinds[0]!;
  const named = new Set(kind.among(paths));
  const outputs = named.size > 0 ? files.filter(({ path }) => named.has(path)) : files;
  // With no options, a check reads no other file and asks nothing.
  const check = kind.checker({}, {} as Host);
  // A file by itself may be one player's part of a larger match.
  const findings = check(outputs, outputs.length === 1);
  const isClean = findings.breaches.length + findings.unreadable.length === 0;
  return {
    ...findings,
    passed: isClean ? [`no breach in ${counted(outputs.length, 'output file')}`] : [],
  };
}
