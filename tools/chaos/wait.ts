import { setTimeout } from 'node:timers/promises';

const LOOK_EVERY_MS = 40;

/** Resolves once something holds. Rejects after a time that nothing which works would take. */
export async function waitUntil(
  what: string,
  holds: () => unknown,
  withinMs = 60_000,
): Promise<void> {
  for (
    const deadlineMs = performance.now() + withinMs;
    !(await holds());
    await setTimeout(LOOK_EVERY_MS)
  ) {
    if (performance.now() > deadlineMs) throw new Error(`gave up waiting until ${what}`);
  }
}
