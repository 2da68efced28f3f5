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

/** The user left at a question. */
export class UserLeft extends Error {
  override name = 'UserLeft';
}

/** Explains an error without a stack trace, and ends the process with the status for its kind. */
export function exitWith(error: unknown): never {
  if (error instanceof UserLeft) process.exit(EXIT.ok);
  // Commander has had its say already.
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.badInput);
  warn(error instanceof Error ? error.message : String(error));
  process.exit(error instanceof InputError ? EXIT.badInput : EXIT.failure);
}

/** Wraps an event listener, whose errors have no caller to reach, so that they end the command with a plain message. */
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

/** How long a command has to tidy up after Ctrl-C. */
const GRACE_MS = 10_000;

/** Aborted by Ctrl-C, SIGTERM or SIGHUP, so that a match can be stopped in order. A second signal exits at once. */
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
