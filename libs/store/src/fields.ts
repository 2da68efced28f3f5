import { sum, type RandomState } from '@cairn/engine';
import { Packr } from 'msgpackr';

/** Plain MessagePack, as Redis's Lua reads it. */
const packr = new Packr({ useRecords: false });

/** These sizes must match `lua/state.lua`. */
const PAGE_ITEMS = 16;
const ITEM_BYTES = 8;
const PAGE_BYTES = PAGE_ITEMS * ITEM_BYTES;
/** About what Redis needs for a page or a row, with its name and its place in the hash. */
const FIELD_BYTES = 220;

/** About how much of Redis's memory `stateFields` will take. */
export function stateBytes(state: Record<string, number[] | object>): number {
  const fields = Object.values(state).map((value) =>
    Array.isArray(value) ? Math.ceil(value.length / PAGE_ITEMS) : 1,
  );
  return sum(fields) * FIELD_BYTES;
}

/** A game's starting state as fields of the state hash: arrays of numbers cut into pages, and the rest as rows. */
export function* stateFields(
  state: Record<string, number[] | object>,
): Generator<[name: string, value: string | Buffer]> {
  for (const [name, value] of Object.entries(state)) {
    if (!Array.isArray(value)) {
      yield [name, packr.pack(value)];
      continue;
    }
    const pages = Math.ceil(value.length / PAGE_ITEMS);
    const bytes = Buffer.alloc(pages * PAGE_BYTES);
    const doubles = new DataView(bytes.buffer, bytes.byteOffset);
    value.forEach((item, at) => doubles.setFloat64(at * ITEM_BYTES, item, true));
    for (let page = 0; page < pages; page++)
      yield [`${name}:${page}`, bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES)];
  }
}

/** The values in a row of the state hash. */
export function readRow(bytes: Buffer): unknown[] {
  return packr.unpackMultiple(bytes);
}

/** A generator's state, as `lua/random.lua` reads it. */
export function randomField(state: RandomState): Buffer {
  const bytes = Buffer.alloc(4 * state.length);
  state.forEach((word, at) => bytes.writeUInt32LE(word, 4 * at));
  return bytes;
}
