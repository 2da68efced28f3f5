import { playHere } from '@cairn/arena';
import { playScript, type Step } from '@cairn/engine';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Venue } from './venue';

/** Between so many steps, the process has a moment for signals and the progress line. */
const STEPS_AT_A_TIME = 250;

export const localVenue: Venue = {
  book: async ({ header }) => header,

  async *play({ game, plan, paceMs }, match, bots, interrupted) {
    const steps = plan.script ? playScript(match, plan.script) : playHere(game, match, bots);
    for await (const some of batches(steps, paceMs === 0 ? STEPS_AT_A_TIME : 1)) {
      yield some;
      if (paceMs === 0) await setImmediate();
      else await setTimeout(paceMs, undefined, { signal: interrupted }).catch(() => undefined);
      if (interrupted.aborted) break;
    }
    yield [{ entry: match.result(), events: [] }];
  },

  countWorkers: async () => 0,
  close: async () => undefined,
};

/** Steps that have to be waited for come one at a time. */
async function* batches(
  steps: Iterable<Step> | AsyncIterable<Step>,
  size: number,
): AsyncGenerator<Step[]> {
  if (Symbol.asyncIterator in steps) {
    for await (const step of steps) yield [step];
    return;
  }
  const batch: Step[] = [];
  for (const step of steps) if (batch.push(step) === size) yield batch.splice(0);
  yield batch;
}
