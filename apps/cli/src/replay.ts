import { actLine, storyOf } from '@cairn/arena';
import { BreachError, counted, InputError, Match, RECORD_FILE, wholeNumber } from '@cairn/engine';
import { join } from 'node:path';
import { isFolder } from '@cairn/files';
import { findGameWith, RecordFile } from './io/record-file';
import { say } from './io/terminal';

const LINES_PER_WRITE = 1000;

type Options = Partial<Record<'seat' | 'turn' | 'game', string>>;

/** `cairn replay PATH`. */
export async function replay(path: string, { seat, turn, game }: Options): Promise<void> {
  if ((seat === undefined) !== (turn === undefined))
    throw new InputError('--seat and --turn go together');
  const record = new RecordFile(
    isFolder(path) ? join(path, RECORD_FILE) : path,
    await findGameWith(game),
  );
  try {
    await (seat === undefined ? printStory(record) : say(lineSent(record, seat, turn!)));
  } catch (cause) {
    if (!(cause instanceof BreachError)) throw cause;
    throw new Error(`${record.path}:${record.line}: ${cause.rule}: ${cause.message}`, { cause });
  }
}

/** Prints the story. If the record has an illegal step, everything before that step is still printed. */
async function printStory(record: RecordFile): Promise<void> {
  const lines: string[] = [];
  try {
    for (const line of storyOf(record, record.steps()))
      if (lines.push(line) >= LINES_PER_WRITE) await say(lines.splice(0).join('\n'));
  } finally {
    if (lines.length > 0) await say(lines.join('\n'));
  }
}

/**
 * Rebuilds the line that a bot was sent. A seat is asked as soon as it may move, so its view does
 * not include the moves of other seats that were asked at the same time.
 */
function lineSent(record: RecordFile, typedSeat: string, typedTurn: string): string {
  const turn = wholeNumber(typedTurn, '--turn', 0, Number.MAX_SAFE_INTEGER);
  let seat = 0;
  for (const match of statesOf(record)) {
    const { game, header, names } = match;
    if (match.length === 0)
      seat = wholeNumber(typedSeat, '--seat', 0, Math.max(names.length, 1) - 1);
    if (match.turnOf(seat) !== turn || !match.waiting().includes(seat)) continue;
    const prompt = match.prompt(seat);
    if (game.forcedAction?.(prompt.view) === undefined) return actLine(header, prompt);
    throw new InputError(`seat ${seat} had no choice at turn ${turn}, and was not asked`);
  }
  const turns = counted(record.current.match.turnOf(seat), 'turn');
  throw new InputError(
    `seat ${seat} was not asked at turn ${turn}: it had ${turns}, counted from 0`,
  );
}

/** Yields the match before its first entry, and again after each entry. */
function* statesOf(record: RecordFile): Generator<Match> {
  let isFirst = true;
  for (const step of record.steps()) {
    const { match } = record.current;
    if (isFirst) yield new Match(match.game, match.header);
    isFirst = false;
    if (step.entry.kind !== 'end') yield match;
  }
}
