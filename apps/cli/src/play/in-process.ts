import { playHere, type SeatPlayers } from '@cairn/arena';
import { playScript, type Match, type Step } from '@cairn/engine';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { MatchRequest } from '../client/client';
import type { Steps } from '../recording';

/** After this many steps, the event loop gets a turn to handle signals and draw the progress line. */
const STEPS_PER_BATCH = 250;

/** Plays a match in this process, with no Redis. `interrupted` stops the match. */
export async function* playInProcess(
  { game, plan, paceMs }: MatchRequest,
  match: Match,
  players: SeatPlayers,
  interrupted: AbortSignal,
): Steps {
  const steps = plan.script ? playScript(match, plan.script) : playHere(game, match, players);
  for await (const batch of batches(steps, paceMs === 0 ? STEPS_PER_BATCH : 1)) {
    yield batch;
    if (paceMs === 0) await setImmediate();
    else await setTimeout(paceMs, undefined, { signal: interrupted }).catch(() => undefined);
    if (interrupted.aborted) break;
  }
  yield [{ entry: match.result(), events: [] }];
}

/** Groups steps into batches. Asynchronous steps are passed on one by one, since the next may take long. */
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
