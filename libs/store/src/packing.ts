// The bytes that go to and come from commit.lua and look.lua. Redis's Lua handles them faster than JSON.
import type { Game } from '@cairn/engine';
import type { Refused, SeatStatus } from '@cairn/protocol';
import { readRow } from './fields';
import type { MoveToCommit } from './moves';

/** The first byte of a packed row, as in `lua/state.lua`. */
const PACKED = 0xc1;
/** A move's seat, its turn, and whether it renews its lease. */
const FIXED_MOVE_BYTES = 8 + 8 + 1;
/** UTF-8 needs at most this many bytes for each unit of a JavaScript string. */
const BYTES_PER_UNIT = 3;

/** Packs the batches of one script call, as `lua/request.lua` reads them. */
export function packBatches(batches: readonly (readonly MoveToCommit[])[]): Buffer {
  let bytes = Buffer.allocUnsafe(1024);
  let at = 0;
  function reserve(count: number): void {
    if (at + count <= bytes.length) return;
    const larger = Buffer.allocUnsafe(4 * (at + count));
    bytes.copy(larger, 0, 0, at);
    bytes = larger;
  }
  function writeText(text = ''): void {
    reserve(4 + BYTES_PER_UNIT * text.length);
    const length = text === '' ? 0 : bytes.write(text, at + 4);
    at = bytes.writeUInt32LE(length, at) + length;
  }

  for (const batch of batches) {
    reserve(8);
    const start = (at = bytes.writeUInt32LE(batch.length, at) + 4);
    for (const move of batch) {
      reserve(FIXED_MOVE_BYTES);
      at = bytes.writeDoubleLE(move.seat, at);
      at = bytes.writeDoubleLE(move.turn, at);
      at = bytes.writeUInt8(move.renews ? 1 : 0, at);
      writeText(move.attempt);
      writeText(move.lease);
      writeText(move.worker);
      writeText(JSON.stringify(move.action));
      writeText(move.memory);
      writeText(move.fault);
    }
    bytes.writeUInt32LE(at - start, start - 4);
  }
  return bytes.subarray(0, at);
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
