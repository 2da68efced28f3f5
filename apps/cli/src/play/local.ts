import { playLocally, playScript, type Step } from '@cairn/engine';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Venue } from './venue';

/** Between so many steps, the process has a moment for signals and the progress line. */
const STEPS_AT_A_TIME = 250;

export const localVenue: Venue = {
  book: async ({ header }) => header,

  async *play({ game, plan, paceMs }, match, interrupted) {
    const strategies = match.header.seats.map(({ strategy }) => game.strategies.get(strategy)!);
    let steps: Step[] = [];
    for (const step of plan.script
      ? playScript(match, plan.script)
      : playLocally(match, strategies)) {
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
