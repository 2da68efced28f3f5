import { setImmediate, setTimeout } from 'node:timers/promises';

const SLICE_MS = 10;

/**
 * Shares the event loop between callers that have a lot to compute. They run in turn, for about 10 ms
 * in all in each pass of the loop, so that sockets and timers are served in between.
 */
export class TimeSlices {
  private readonly waiting: (() => void)[] = [];
  private isServing = false;
  private endsAtMs = 0;

  /**
   * Some work cannot be divided, such as a game's setup. With `pausesAfterOverrun`, such work is
   * followed by a pause three times as long, so that one request is not held up by it twice.
   */
  constructor(private readonly pausesAfterOverrun: boolean) {}

  /** Resolves when it is the caller's turn. The code that follows counts as part of the slice, until it waits for I/O. */
  next(): Promise<void> {
    const turn = new Promise<void>((resolve) => this.waiting.push(resolve));
    if (!this.isServing) void this.serve();
    return turn;
  }

  /** Whether the caller should wait for another turn before it computes more. */
  get isUsedUp(): boolean {
    return performance.now() >= this.endsAtMs;
  }

  /** Calls `work` for each item in order, and waits for another turn whenever the slice is used up. */
  async each<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
    for (const item of items) {
      if (this.isUsedUp) await this.next();
      work(item);
    }
  }

  private async serve(): Promise<void> {
    this.isServing = true;
    while (this.waiting.length > 0) {
      await setImmediate();
      const [startedAtMs, usageBefore] = [performance.now(), process.cpuUsage()];
      this.endsAtMs = startedAtMs + SLICE_MS;
      do {
        this.waiting.shift()!();
        // Node runs this tick once all promise callbacks have run, the caller's among them.
        await new Promise((resolve) => process.nextTick(resolve));
      } while (this.waiting.length > 0 && performance.now() < this.endsAtMs);
      const tookMs = performance.now() - startedAtMs;
      if (!this.pausesAfterOverrun || tookMs <= 3 * SLICE_MS) continue;
      // On a busy machine, much of that time may have gone to other processes.
      const { user, system } = process.cpuUsage(usageBefore);
      const workedMs = Math.min(tookMs, (user + system) / 1000);
      if (workedMs > 3 * SLICE_MS) await setTimeout(3 * workedMs);
    }
    this.isServing = false;
  }
}
