import {
  fileNames,
  quote,
  RECORD_FILE,
  RecordWriter,
  savedFileName,
  writeStep,
  type Append,
  type Entry,
} from '@cairn/engine';
import { ARCHIVE_FILE, GatewayError } from '@cairn/protocol';
import { setUpMatch } from '@cairn/service';
import { readLog } from '@cairn/store';
import { createHash } from 'node:crypto';
import { ByteBudget } from '../byte-budget';
import type { LoadedHeader } from '../feeds/match-loader';
import type { Caller } from './caller';
import { filesInOrder, streamFile, type Pass } from './file-batches';
import { loadForAnswer, requireExportable } from './matches';
import type { ApiContext, Operations } from './context';
import { zip, type FileToZip } from './zip';

/** How much of an archive's later files is kept in memory while an earlier one is sent. */
const KEPT_PER_ARCHIVE = 16 * 2 ** 20;
const MAX_ARCHIVES_AT_ONCE = 8;

const archives = new ByteBudget(MAX_ARCHIVES_AT_ONCE * KEPT_PER_ARCHIVE, 'other archives');

export const fileOperations: Operations<'files'> = {
  files: async (context, { matchId }, caller) => ({
    files: [RECORD_FILE, ...gameFilesOf(await loadEnded(context, matchId, caller))],
  }),
};

/**
 * Streams a finished match's record, one of its game's files, or an archive of them all. It is
 * generated from the log on demand.
 */
export async function openFile(
  context: ApiContext,
  matchId: string,
  name: string,
  caller: Caller,
): Promise<AsyncIterable<string | Buffer>> {
  const loaded = await loadEnded(context, matchId, caller);
  const record = (): AsyncIterable<string> =>
    streamFile(RECORD_FILE, (append) => writeRecord(loaded, append));
  const pass: Pass = (append) => writeGameFiles(loaded, append);
  const names = gameFilesOf(loaded);
  // The name may contain a nickname such as AC/DC, which must be escaped as in the saved file's
  // name.
  const saved = savedFileName(loaded.game, seatNamesOf(loaded), name);
  if (saved === RECORD_FILE) return record();
  if (names.includes(saved)) return streamFile(saved, pass);
  if (name !== ARCHIVE_FILE)
    throw new GatewayError(
      'NO_SUCH_FILE',
      `${matchId} has no file ${quote(name)}; it has ${[RECORD_FILE, ...names].slice(0, 5).join(', ')}`,
    );

  const release = archives.reserve(KEPT_PER_ARCHIVE);
  void Promise.resolve(caller.finished?.()).then(release);
  function* all(): Generator<FileToZip> {
    yield { name: RECORD_FILE, text: record() };
    yield* filesInOrder(names, pass, KEPT_PER_ARCHIVE);
  }
  return zip(all());
}

async function loadEnded(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<LoadedHeader> {
  if (!(await requireExportable(context, matchId, caller)).hasEnded)
    throw new GatewayError('NOT_ENDED', `${matchId} has no files until it ends`);
  return loadForAnswer(context, matchId, caller);
}

const seatNamesOf = ({ header }: LoadedHeader): string[] => header.seats.map(({ name }) => name);
const gameFilesOf = (loaded: LoadedHeader): string[] => fileNames(loaded.game, seatNamesOf(loaded));

async function* writeRecord(loaded: LoadedHeader, append: Append): AsyncGenerator<void> {
  await loaded.executor.slices.next();
  const write = (lines: string): void => append(RECORD_FILE, lines);
  const record = new RecordWriter(loaded.header, write, createHash('sha256'));
  yield* readPages(loaded, (entry) => record.add(entry));
}

async function* writeGameFiles(loaded: LoadedHeader, append: Append): AsyncGenerator<void> {
  const { game, header, executor } = loaded;
  const match = await setUpMatch(executor, game, header);
  yield* readPages(loaded, (entry) =>
    writeStep(game, match, { entry, events: match.replay(entry) }, append),
  );
}

/** Gives `add` every entry of the log, and pauses after each page. */
async function* readPages(
  { header, executor: { redis, slices, limitReads } }: LoadedHeader,
  add: (entry: Entry) => void,
): AsyncGenerator<void> {
  for (let length = 0, more = true; more;) {
    await limitReads(async () => {
      const page = await readLog(redis, header.matchId, length);
      await slices.each(page.entries, add);
      length += page.entries.length;
      more = page.more;
    });
    yield;
  }
}
