import { InputError } from './errors';
import type { Host } from './definition-io';

/** Asks a question until `read` accepts the answer. If `read` throws an `InputError`, the user is shown it and asked again. */
export async function askUntilValid<Value>(
  host: Host,
  question: string,
  read: (answer: string) => Value,
): Promise<Value> {
  for (;;) {
    const answer = await host.ask(question);
    try {
      return read(answer);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      host.warn(error.message);
    }
  }
}
