import { printable } from '@cairn/engine';

const PROGRESS_AFTER_MS = 1000;
const PROGRESS_EVERY_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

let progressShown = false;

// `cairn replay | head` closes the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(`cannot write the result: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? undefined : 1);
});

// The match must still stop cleanly after its terminal has been closed.
process.stderr.on('error', () => undefined);

function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

/** Writes a line to standard output, and resolves when it has been flushed. */
export function say(text: string): Promise<void> {
  clearProgress();
  return new Promise((resolve) => process.stdout.write(`${printable(text)}\n`, () => resolve()));
}

/** Writes one JSON object to standard output. */
export function sayJson(value: object): Promise<void> {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return say(JSON.stringify(value).replace(/[\u007f-\uffff]/g, escape));
}

/** Writes a warning or an error to standard error. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message).replace(/^/gm, 'cairn: ')}\n`);
}

/** Writes a line for the person who is playing to standard error, so that standard output has only the result. */
export function show(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Shows a progress line on a terminal after the first second. Returns a function that removes it. */
export function showProgress(describe: (seconds: number) => string): () => void {
  const startedAtMs = performance.now();
  const timer = setInterval(() => {
    const elapsedMs = performance.now() - startedAtMs;
    if (!process.stderr.isTTY || elapsedMs < PROGRESS_AFTER_MS) return;
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(CLEAR_LINE + describe(elapsedMs / 1000).slice(0, width));
    progressShown = true;
  }, PROGRESS_EVERY_MS);
  return () => {
    clearInterval(timer);
    clearProgress();
  };
}
