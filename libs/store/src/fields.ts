import type { RandomState } from '@cairn/engine';
import { Packr } from 'msgpackr';

/** Plain MessagePack, as Redis's Lua reads it. */
const packr = new Packr({ useRecords: false });

/** As in `lua/state.lua`. */
const PAGE_ITEMS = 16;
const ITEM_BYTES = 8;

/** A game's starting state as fields of the state hash: arrays of numbers cut into pages, and the rest as rows. */
export function* stateFields(
  state: Record<string, number[] | object>,
): Generator<[name: string, value: string | Buffer]> {
  for (const [name, value] of Object.entries(state)) {
    if (!Array.isArray(value)) {
      yield [name, packr.pack(value)];
      continue;
    }
    for (let page = 0; page * PAGE_ITEMS < value.length; page++) {
      const bytes = Buffer.alloc(PAGE_ITEMS * ITEM_BYTES);
      const items = value.slice(page * PAGE_ITEMS, (page + 1) * PAGE_ITEMS);
      items.forEach((item, at) => bytes.writeDoubleLE(item, at * ITEM_BYTES));
      yield [`${name}:${page}`, bytes];
    }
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
