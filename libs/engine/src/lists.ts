/** Removes one item for each of `taken`, and returns the rest. Returns undefined if one of `taken` is missing. */
export function without<Item>(items: readonly Item[], taken: readonly Item[]): Item[] | undefined {
  const left = [...items];
  for (const item of taken) {
    const at = left.indexOf(item);
    if (at < 0) return undefined;
    left.splice(at, 1);
  }
  return left;
}

export function sum(numbers: readonly number[]): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** The positions of the highest score: the seats that share a win. */
export function highest(scores: readonly number[]): number[] {
  const best = Math.max(...scores);
  return [...scores.keys()].filter((seat) => scores[seat] === best);
}

/** Runs a generator to its end, and gives what it returns. */
export function lastly<Result>(steps: Generator<unknown, Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
