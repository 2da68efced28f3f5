import type { Failure } from '@cairn/protocol';

/** Puts into words why a game's code failed on the services. */
export function describeFailure({ message, stack, turn }: Failure): string {
  return `${turn > 0 ? `at turn ${turn}, ` : ''}${message}\n${stack}`.trimEnd();
}
