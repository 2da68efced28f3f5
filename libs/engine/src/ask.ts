import { InputError } from './errors';
import type { Host } from './definition-io';

/** Asks until `read` takes the answer. An `InputError` from it is explained, and the question repeated. */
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
