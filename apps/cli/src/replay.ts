import { actLine } from '@cairn/arena';
import {
  BreachError,
  counted,
  InputError,
  Match,
  RECORD_FILE,
  wholeNumber,
  type Step,
} from '@cairn/engine';
import { join } from 'node:path';
import { isFolder } from '@cairn/files';
import { findGameWith, RecordFile } from './io/record-file';
import { say } from './io/terminal';

const LINES_AT_A_TIME = 1000;

type Options = Partial<Record<'seat' | 'turn' | 'game', string>>;

/** `cairn replay PATH`. */
export async function replay(path: string, { seat, turn, game }: Options): Promise<void> {
  if ((seat === undefined) !== (turn === undefined))
    throw new InputError('--seat and --turn go together');
  const record = new RecordFile(
    isFolder(path) ? join(path, RECORD_FILE) : path,
    findGameWith(game),
  );
  try {
    await (seat === undefined ? tellStory(record) : say(lineSent(record, seat, turn!)));
  } catch (cause) {
    if (!(cause instanceof BreachError)) throw cause;
    throw new Error(`${record.path}:${record.line}: ${cause.rule}: ${cause.message}`, { cause });
  }
}

/** As far as it is legal. */
async function tellStory(record: RecordFile): Promise<void> {
  const lines: string[] = [];

  function tell({ entry, events }: Step): void {
    const { game, match } = record.current;
    const { names } = match;
    if (entry.kind === 'act' && entry.fault)
      lines.push(
        `${names[entry.seat]} gets the default action at turn ${entry.turn} (${entry.fault})`,
      );
    lines.push(...events.flatMap((event) => game.report.tell(event, names) ?? []));
    if (entry.kind === 'end') lines.push('', game.report.summary(match.finished(entry)));
  }

  try {
    let begun = false;
    for (const step of record.steps()) {
      if (!begun) {
        const { matchId, game, seed, seats } = record.current.match.header;
        lines.push(`${matchId}: ${game}, seed ${seed}`);
        lines.push(seats.map(({ name, strategy }) => `${name} (${strategy})`).join(', '), '');
        begun = true;
      }
      tell(step);
      if (lines.length >= LINES_AT_A_TIME) await say(lines.splice(0).join('\n'));
    }
  } finally {
    if (lines.length > 0) await say(lines.join('\n'));
  }
}

/** A seat is asked as soon as it may move, so its view is from before the moves of any that were asked with it. */
function lineSent(record: RecordFile, typedSeat: string, typedTurn: string): string {
  const turn = wholeNumber(typedTurn, '--turn', 0, Number.MAX_SAFE_INTEGER);
  let seat = 0;
  for (const match of statesOf(record)) {
    const { rules, state, header, names } = match;
    if (match.length === 0)
      seat = wholeNumber(typedSeat, '--seat', 0, Math.max(names.length, 1) - 1);
    if (match.turnOf(seat) !== turn || rules.outcome(state) || !rules.waiting(state).includes(seat))
      continue;
    const view = rules.view(state, seat);
    if (rules.forcedAction?.(view) === undefined) return actLine(header, { seat, turn, view });
    throw new InputError(`seat ${seat} had no choice at turn ${turn}, and was not asked`);
  }
  const turns = counted(record.current.match.turnOf(seat), 'turn');
  throw new InputError(
    `seat ${seat} was not asked at turn ${turn}: it had ${turns}, counted from 0`,
  );
}

/** The match before its first entry, and after each. */
function* statesOf(record: RecordFile): Generator<Match> {
  let isFirst = true;
  for (const step of record.steps()) {
    const { match } = record.current;
    if (isFirst) yield new Match(match.rules, match.header);
    isFirst = false;
    if (step.entry.kind !== 'end') yield match;
  }
}
