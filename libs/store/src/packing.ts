// The bytes that go to and come from commit.lua and look.lua. Redis's Lua handles them faster than JSON.
import type { Game } from '@cairn/engine';
import type { Refused, SeatStatus } from '@cairn/protocol';
import { readRow } from './fields';
import type { MoveToCommit } from './moves';

/** The first byte of a packed row, as in `lua/state.lua`. */
const PACKED = 0xc1;

/**
 * Packs one match's moves, as `lua/request.lua` reads them. A zero byte ends each field. This is a
 * string, because ioredis is much slower to send a command that has a buffer among many keys.
 */
export function packBatch(moves: readonly MoveToCommit[]): string {
  let text = `${moves.length}\0`;
  for (const {
    seat,
    turn,
    renews,
    attempt,
    lease,
    worker = '',
    action,
    memory,
    fault = '',
  } of moves) {
    text += `${seat}\0${turn}\0${renews ? 'renews' : ''}\0${attempt}\0${lease}\0${worker}\0`;
    text += `${JSON.stringify(action)}\0${memory}\0${fault}\0`;
  }
  return text;
}

/** Whether a move can be packed. No JSON and no id that Cairn makes has a zero byte. */
export function isPackable({ attempt, lease, worker = '', memory }: MoveToCommit): boolean {
  return !(
    attempt.includes('\0') ||
    lease.includes('\0') ||
    worker.includes('\0') ||
    memory.includes('\0')
  );
}

/** Where the parts of a seat's row begin. `lua/seat.lua` lists them. */
function partsOfRow(
  bytes: Buffer,
  start: number,
): Record<'memory' | 'worker' | 'wait' | 'view' | 'end', number> {
  const memory = endOfText(bytes, start + 1 + 8 + 8);
  const worker = endOfText(bytes, memory);
  const wait = endOfText(bytes, worker);
  return { memory, worker, wait, view: wait + 8, end: endOfText(bytes, wait + 8) };
}

/** A string is stored after its length. */
const endOfText = (bytes: Buffer, at: number): number => at + 4 + bytes.readUInt32LE(at);
const readText = (bytes: Buffer, at: number): string =>
  bytes.toString('utf8', at + 4, endOfText(bytes, at));

/** Reads the answers of a script, which follow one another. */
export function readAnswers(bytes: Buffer, game: Game): (SeatStatus | Refused)[] {
  const { unpackView } = game.freeRunning!;
  const answers: (SeatStatus | Refused)[] = [];
  const all = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < bytes.length;) {
    if (bytes[at] !== PACKED) {
      answers.push(JSON.parse(readText(bytes, at + 1)));
      at = endOfText(bytes, at + 1);
      continue;
    }
    const { wait, view, end } = partsOfRow(bytes, at);
    const waitMs = all.getFloat64(wait, true);
    answers.push({
      turn: all.getFloat64(at + 1, true),
      waitMs: waitMs < 0 ? null : waitMs,
      view:
        bytes[view + 4] === PACKED && unpackView
          ? unpackView(new DataView(bytes.buffer, bytes.byteOffset + view + 5, end - view - 5))
          : JSON.parse(readText(bytes, view)),
    });
    at = end;
  }
  return answers;
}

/** The strategy's memory in a seat's packed row. */
export function memoryInRow(row: Buffer): string {
  return readText(row, partsOfRow(row, 0).memory);
}

/** The worker in a seat's row, which may still be the MessagePack of layout 1. */
export function workerInRow(row: Buffer): string {
  return row[0] === PACKED ? readText(row, partsOfRow(row, 0).worker) : (readRow(row)[2] as string);
}
