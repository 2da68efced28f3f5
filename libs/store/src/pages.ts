/** As in `lua/state.lua`. */
const ITEM_BYTES = 4;
const PAGE_ITEMS = 32;

/** A game's starting state as fields of the state hash: JSON values, and arrays cut into pages. */
export function* stateFields(
  state: Record<string, Uint32Array | object>,
): Generator<[name: string, value: string | Buffer]> {
  for (const [name, value] of Object.entries(state)) {
    if (!(value instanceof Uint32Array)) {
      yield [name, JSON.stringify(value)];
      continue;
    }
    for (let page = 0; page * PAGE_ITEMS < value.length; page++) {
      const bytes = Buffer.alloc(PAGE_ITEMS * ITEM_BYTES);
      const items = value.subarray(page * PAGE_ITEMS, (page + 1) * PAGE_ITEMS);
      items.forEach((item, at) => bytes.writeUInt32LE(item, at * ITEM_BYTES));
      yield [`${name}#${page}`, bytes];
    }
  }
}
