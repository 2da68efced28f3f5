import { playLocally, type Step } from '@cairn/engine';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Venue } from './venue';

/** Between so many steps, the process has a moment for signals and the progress line. */
const STEPS_AT_A_TIME = 250;

export const localVenue: Venue = {
  async *play(game, match, paceMs, interrupted) {
    const strategies = match.header.seats.map(({ strategy }) => game.strategies.get(strategy)!);
    let steps: Step[] = [];
    for (const step of playLocally(match, strategies)) {
      if (steps.push(step) < STEPS_AT_A_TIME && paceMs === 0) continue;
      yield steps;
      steps = [];
      if (paceMs === 0) await setImmediate();
      else await setTimeout(paceMs, undefined, { signal: interrupted }).catch(() => undefined);
      if (interrupted.aborted) break;
    }
    yield [...steps, { entry: match.result(), events: [] }];
  },

  countWorkers: async () => 0,
  close: async () => undefined,
};
