/** Gathers what is added in one pass of the event loop, and hands it to `flush` together. */
export function batched<Item>(flush: (items: Item[]) => void): (item: Item) => void {
  let items: Item[] = [];
  return (item) => {
    if (items.push(item) > 1) return;
    setImmediate(() => {
      const batch = items;
      items = [];
      flush(batch);
    });
  };
}
