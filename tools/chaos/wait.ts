import { setTimeout } from 'node:timers/promises';

const POLL_EVERY_MS = 40;

/** Polls until `holds` is true. The timeout is far longer than a healthy deployment needs. */
export async function waitUntil(
  what: string,
  holds: () => unknown,
  withinMs = 60_000,
): Promise<void> {
  for (
    const deadlineMs = performance.now() + withinMs;
    !(await holds());
    await setTimeout(POLL_EVERY_MS)
  ) {
    if (performance.now() > deadlineMs) throw new Error(`gave up waiting until ${what}`);
  }
}
