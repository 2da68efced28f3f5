import { statfsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { causeOfExit, startRedis, type RedisServer } from './redis-server';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 10_000;
/** If Redis stays up for this long, the restart delay is reset. */
const HEALTHY_AFTER_MS = 30_000;
const FULL_BELOW_BYTES = 1 << 20;

/** A Redis that writes every change to disk before it answers, and is restarted when it dies. */
export class DurableRedis {
  private readonly stopping = new AbortController();

  private constructor(
    private readonly program: string,
    private readonly folder: string,
    private server: RedisServer,
  ) {}

  static async start(program: string, folder: string): Promise<DurableRedis> {
    const server = await startRedis(program, { config: configFor(folder) }).catch((error) => {
      throw new Error(`${(error as Error).message}${noteOnSpace(folder)}`, { cause: error });
    });
    return new DurableRedis(program, folder, server);
  }

  get url(): string {
    return this.server.url;
  }

  /**
   * Restarts Redis whenever it dies, with `moreConfig` added to its configuration. Resolves after
   * `stop`. If Redis keeps dying, as it does on a full disk, the delay doubles each time.
   */
  async supervise(moreConfig: string[], warn: (message: string) => void): Promise<void> {
    const { program, folder, url } = this;
    const { signal } = this.stopping;
    const config = [...configFor(folder), ...moreConfig];
    const untilDead = async (): Promise<string> =>
      `Redis has died: ${await causeOfExit(this.server.child)}`;

    let failure = await untilDead();
    for (let pauseMs = FIRST_PAUSE_MS; !signal.aborted;) {
      warn(`${failure}${noteOnSpace(folder)}. It will be started again in ${pauseMs / 1000} s.`);
      await setTimeout(pauseMs, undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      const startedAtMs = performance.now();
      try {
        this.server = await startRedis(program, { config, url });
        if (signal.aborted) return await this.stop();
        failure = await untilDead();
      } catch (error) {
        failure = (error as Error).message;
      }
      const wasHealthy = performance.now() - startedAtMs > HEALTHY_AFTER_MS;
      pauseMs = wasHealthy ? FIRST_PAUSE_MS : Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    }
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.server.child.stop();
  }
}

function configFor(folder: string): string[] {
  return [`dir ${JSON.stringify(folder)}`, 'appendonly yes', 'appendfsync always'];
}

/** Returns a note if the disk is full. Redis itself reports only a "short write". */
function noteOnSpace(folder: string): string {
  try {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize < FULL_BELOW_BYTES
      ? `. There is no space left on the disk of ${folder}`
      : '';
  } catch {
    // The folder no longer exists, which Redis reports itself.
    return '';
  }
}
