import {
  fileNames,
  Match,
  quote,
  RECORD_FILE,
  RecordWriter,
  writeStep,
  type Game,
  type Header,
} from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import { readLog } from '@cairn/store';
import { createHash } from 'node:crypto';
import { gameOf } from '../feeds/feeds';
import type { Caller } from './caller';
import { headerOf, mayExport } from './matches';
import type { Office } from './office';

/** A finished match's record, or one of its game's files. It is written from the log as fast as it is read. */
export async function openFile(
  office: Office,
  matchId: string,
  name: string,
  caller: Caller,
): Promise<AsyncIterable<string>> {
  await office.rates.count('heavy', caller.address);
  if (!(await mayExport(office, matchId, caller)).hasEnded)
    throw new GatewayError('NOT_ENDED', `${matchId} has its files once it ends`);
  const header = await headerOf(office, matchId);
  const game = gameOf(office.games, header);
  const names = [
    RECORD_FILE,
    ...fileNames(
      game,
      header.seats.map((seat) => seat.name),
    ),
  ];
  if (names.includes(name)) return write(office, game, header, name);
  throw new GatewayError(
    'NO_SUCH_FILE',
    `${matchId} has no file ${quote(name)}; it has ${names.slice(0, 5).join(', ')}`,
  );
}

async function* write(
  { redis }: Office,
  game: Game,
  header: Header,
  name: string,
): AsyncGenerator<string> {
  let text = '';
  const append = (file: string, lines: string): void => void (file === name && (text += lines));
  const record =
    name === RECORD_FILE &&
    new RecordWriter(header, (lines) => append(name, lines), createHash('sha256'));
  const match = new Match(game.rules, header);

  for (let length = 0, more = true; more; text = '') {
    const page = await readLog(redis, header.matchId, length);
    for (const entry of page.entries) {
      if (record) record.add(entry);
      else writeStep(game, match, { entry, events: match.replay(entry) }, append);
    }
    length += page.entries.length;
    more = page.more;
    yield text;
  }
}
