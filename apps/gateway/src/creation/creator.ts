import { sum } from '@cairn/engine';
import { isShipped } from '@cairn/loader';
import { GatewayError, type MatchInput } from '@cairn/protocol';
import type { Executors } from '@cairn/service';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import type { CreationContext } from './start';
import { tasks, type TaskInput, type TaskName, type TaskOutput } from './tasks';
import type { ThreadReply } from './thread';

/** Files of up to this many characters are read in a few milliseconds. */
const SMALL_FILES = 16 * 1024;
/** A request that has waited this long for the thread is refused, well before its client would give up. */
const LONGEST_WAIT_MS = 15_000;
/** An idle thread ends after this long, which frees its memory. */
const THREAD_IDLE_MS = 30_000;

export function hasSmallFiles({ files }: MatchInput): boolean {
  return sum(Object.values(files).map((text) => text.length)) <= SMALL_FILES;
}

/** Creates matches, tables and classes without blocking the event loop. */
export class Creator {
  private readonly oneAtATime = pLimit(1);
  private readonly thread: Piscina;

  constructor(
    private readonly context: CreationContext,
    private readonly executors: Executors,
  ) {
    this.thread = new Piscina({
      filename: join(__dirname, 'gateway.thread.js'),
      name: 'run',
      workerData: context.settings,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: THREAD_IDLE_MS,
      // Otherwise an idle thread would block its event loop, and its Redis connection would stall.
      atomics: 'disabled',
    });
  }

  /**
   * Runs a task on the worker thread. A small task runs here instead, so it never waits behind a
   * large one.
   */
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { isSmall }: { isSmall: boolean },
  ): Promise<TaskOutput<Name>> {
    const { game } = 'input' in input ? input.input : input;
    // The thread has only the shipped games. It would load a user's game as the file is now, not as it was at the start.
    if (isSmall || !isShipped(game.toLowerCase())) {
      await this.executors[isSmall ? 'people' : 'bots'].slices.next();
      return tasks[name](this.context, input);
    }

    const queuedAtMs = performance.now();
    const reply: ThreadReply<Name> = await this.oneAtATime(() =>
      performance.now() - queuedAtMs < LONGEST_WAIT_MS
        ? this.thread.run({ name, input })
        : {
            refused: 'BUSY',
            reason: 'the server is busy setting up matches; try again in a moment',
          },
    );
    if ('refused' in reply) throw new GatewayError(reply.refused, reply.reason, reply.detail);
    return reply.output;
  }
}
