import { batched } from '@cairn/protocol';
import { inOneWrite, type Redis } from './connection';
import batchLua from './lua/batch.lua';
import { Script } from './script';

/** Limits how long one batch blocks Redis. */
const MAX_CALLS_PER_BATCH = 32;

interface Call {
  keys: string[];
  args: (string | number)[];
  resolve(result: unknown): void;
}

/**
 * A script whose calls in one pass of the event loop go to Redis as one call, whatever their matches.
 * Every call must have the same number of keys and of arguments, and must be safe to repeat.
 */
export class BatchedScript {
  private readonly single: Script;
  private readonly batch: Script;
  private readonly queues = new WeakMap<Redis, (call: Call) => void>();

  constructor(helpers: string, body: string) {
    this.single = new Script(helpers, body);
    this.batch = new Script(helpers, `local function run_one(KEYS, ARGV)\n${body}\nend`, batchLua);
  }

  run(redis: Redis, keys: string[], args: Call['args']): Promise<unknown> {
    let enqueue = this.queues.get(redis);
    if (!enqueue) this.queues.set(redis, (enqueue = batched((calls) => this.send(redis, calls))));
    return new Promise((resolve) => enqueue({ keys, args, resolve }));
  }

  private send(redis: Redis, calls: Call[]): void {
    // In a cluster, a call can touch only one match.
    const size = redis.isCluster ? 1 : MAX_CALLS_PER_BATCH;
    inOneWrite(redis, () => {
      for (let from = 0; from < calls.length; from += size)
        this.sendBatch(redis, calls.slice(from, from + size));
    });
  }

  private sendBatch(redis: Redis, calls: Call[]): void {
    const sendEach = (): void =>
      calls.forEach(({ keys, args, resolve }) => resolve(this.single.run(redis, keys, args)));
    if (calls.length === 1) return sendEach();
    const keys: string[] = [];
    const args: Call['args'] = [calls.length];
    for (const call of calls) {
      keys.push(...call.keys);
      args.push(...call.args);
    }
    // If the batch fails, its calls are repeated one by one, so that only those at fault get an error.
    this.batch
      .run(redis, keys, args)
      .then(
        (results) => calls.forEach((call, at) => call.resolve((results as unknown[])[at])),
        sendEach,
      );
  }
}
