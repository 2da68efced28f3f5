import { setTimeout } from 'node:timers/promises';

/** Waits for a time, or until the signal if that comes first. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

/** Runs a task now, and again `everyMs` after each run ends, until the signal. A failed run is only reported. */
export function repeat(
  everyMs: number,
  signal: AbortSignal,
  task: () => Promise<unknown>,
  onError: (error: unknown) => void,
): void {
  void (async () => {
    while (!signal.aborted) {
      await task().catch(onError);
      await pause(everyMs, signal);
    }
  })();
}
