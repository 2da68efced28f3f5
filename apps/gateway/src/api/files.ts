import {
  fileNames,
  quote,
  RECORD_FILE,
  RecordWriter,
  savedFileName,
  writeStep,
  type Append,
} from '@cairn/engine';
import { roster } from '@cairn/games';
import { ARCHIVE_FILE, GatewayError, GROUPS_FILE } from '@cairn/protocol';
import { setUpMatch } from '@cairn/service';
import { readSummary } from '@cairn/store';
import { createHash } from 'node:crypto';
import { ByteBudget } from '../byte-budget';
import { rosterOf } from '../classes/groups';
import { writeGroupsFile } from '../classes/groups-file';
import type { LoadedHeader } from '../feeds/match-loader';
import type { Caller } from './caller';
import { filesInOrder, streamFile, type Pass } from './file-batches';
import { loadForAnswer, requireExportable } from './matches';
import type { ApiContext, Operations } from './context';
import { requireOwner } from './permissions';
import { readPages } from './read-pages';
import { zip, type FileToZip } from './zip';

/** How much of an archive's later files is kept in memory while an earlier one is sent. */
const KEPT_PER_ARCHIVE = 16 * 2 ** 20;
const MAX_ARCHIVES_AT_ONCE = 8;

const archives = new ByteBudget(MAX_ARCHIVES_AT_ONCE * KEPT_PER_ARCHIVE, 'other archives');

type EndedMatch = LoadedHeader & { hasFailed: boolean };

export const fileOperations: Operations<'files'> = {
  async files(context, { matchId }, caller) {
    const loaded = await loadEnded(context, matchId, caller);
    return {
      files: [RECORD_FILE, ...(loaded.game === roster ? [GROUPS_FILE] : gameFilesOf(loaded))],
    };
  },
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
  async function* groupsFile(): AsyncGenerator<string> {
    yield* writeGroupsFile(context, rosterOf(await context.feeds.get(matchId))!);
  }
  // This file has only the moves of groups that have finished, so the class itself need not have ended.
  if (name === GROUPS_FILE && (await readSummary(context.redis, matchId))?.game === roster.name) {
    await requireOwner(context, matchId, caller);
    return groupsFile();
  }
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
    if (loaded.game === roster) yield { name: GROUPS_FILE, text: groupsFile() };
    yield* filesInOrder(names, pass, KEPT_PER_ARCHIVE);
  }
  return zip(all());
}

async function loadEnded(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<EndedMatch> {
  const { hasEnded, hasFailed } = await requireExportable(context, matchId, caller);
  if (!hasEnded) throw new GatewayError('NOT_ENDED', `${matchId} has no files until it ends`);
  return { ...(await loadForAnswer(context, matchId, caller)), hasFailed };
}

const seatNamesOf = ({ header }: LoadedHeader): string[] => header.seats.map(({ name }) => name);
/** A failed match has only its record, because the game's files need a result that the rules gave. */
const gameFilesOf = (loaded: EndedMatch): string[] =>
  loaded.hasFailed ? [] : fileNames(loaded.game, seatNamesOf(loaded));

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
