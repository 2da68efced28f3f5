import {
  fileNames,
  quote,
  RECORD_FILE,
  RecordWriter,
  savedFileName,
  writeStep,
  type Entry,
} from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import { setUpMatch } from '@cairn/service';
import { readLog } from '@cairn/store';
import { createHash } from 'node:crypto';
import type { LoadedHeader } from '../feeds/match-loader';
import type { Caller } from './caller';
import { loadForAnswer, requireExportable } from './matches';
import type { ApiContext } from './context';

/** Streams a finished match's record or one of its game's files, generating it from the log on demand. */
export async function openFile(
  context: ApiContext,
  matchId: string,
  name: string,
  caller: Caller,
): Promise<AsyncIterable<string>> {
  if (!(await requireExportable(context, matchId, caller)).hasEnded)
    throw new GatewayError('NOT_ENDED', `${matchId} has no files until it ends`);
  const loaded = await loadForAnswer(context, matchId, caller);
  const { game, header } = loaded;
  const seatNames = header.seats.map((seat) => seat.name);
  const names = [RECORD_FILE, ...fileNames(game, seatNames)];
  // The name may contain a nickname such as AC/DC, which must be escaped as in the saved file's
  // name.
  const saved = savedFileName(game, seatNames, name);
  if (names.includes(saved)) return write(loaded, saved);
  throw new GatewayError(
    'NO_SUCH_FILE',
    `${matchId} has no file ${quote(name)}; it has ${names.slice(0, 5).join(', ')}`,
  );
}

async function* write(
  { game, header, executor }: LoadedHeader,
  name: string,
): AsyncGenerator<string> {
  const { redis, slices, limitReads } = executor;
  let text = '';
  const append = (file: string, lines: string): void => void (file === name && (text += lines));
  let add: (entry: Entry) => void;
  if (name === RECORD_FILE) {
    await slices.next();
    const record = new RecordWriter(header, (lines) => append(name, lines), createHash('sha256'));
    add = (entry) => record.add(entry);
  } else {
    const match = await setUpMatch(executor, game, header);
    add = (entry) => writeStep(game, match, { entry, events: match.replay(entry) }, append);
  }

  for (let length = 0, more = true; more; text = '') {
    await limitReads(async () => {
      const page = await readLog(redis, header.matchId, length);
      await slices.each(page.entries, add);
      length += page.entries.length;
      more = page.more;
    });
    yield text;
  }
}
