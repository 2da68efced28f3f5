import { InputError } from '@cairn/engine';
import { CommanderError } from 'commander';
import { warn } from './io/terminal';

export const EXIT = {
  ok: 0,
  failure: 1,
  badInput: 2,
  hungUp: 129,
  interrupted: 130,
  terminated: 143,
} as const;

/** The user chose to exit instead of answering a question. */
export class UserQuit extends Error {
  override name = 'UserQuit';
}

/** Prints an error without a stack trace, and exits with the status for its kind. */
export function exitWith(error: unknown): never {
  if (error instanceof UserQuit) process.exit(EXIT.ok);
  // Commander has already printed its message.
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.badInput);
  warn(error instanceof Error ? error.message : String(error));
  process.exit(error instanceof InputError ? EXIT.badInput : EXIT.failure);
}

/** Wraps an event listener, so that an error in it ends the command with a message instead of a crash. */
export function exitOnError<Args extends unknown[]>(
  listener: (...args: Args) => void,
): (...args: Args) => void {
  return (...args) => {
    try {
      listener(...args);
    } catch (error) {
      exitWith(error);
    }
  };
}

/** How long a command has to clean up after Ctrl-C. */
const GRACE_MS = 10_000;

/** Returns a signal that Ctrl-C, SIGTERM or SIGHUP aborts, for a clean stop. A second one exits at once. */
export function onInterrupt(): AbortSignal {
  const interrupt = new AbortController();
  const handle = (status: number) => (): void => {
    if (interrupt.signal.aborted) process.exit(status);
    process.exitCode = status;
    setTimeout(() => process.exit(status), GRACE_MS).unref();
    interrupt.abort();
  };
  process
    .on('SIGINT', handle(EXIT.interrupted))
    .on('SIGTERM', handle(EXIT.terminated))
    .on('SIGHUP', handle(EXIT.hungUp));
  return interrupt.signal;
}
