import { ownGame, type Own } from '@cairn/arena';
import { conformance, defaultNames, type Probes } from '@cairn/engine';
import type * as Promised from '../cairn-games';

/** A few are enough to find a fault, and many would make the check slow. */
const MOST_SEATS_CHECKED = 8;

export const defineGame: typeof Promised.defineGame = (definition) => {
  ownGame(definition);
  return definition;
};

export const checkGame: typeof Promised.checkGame = (definition, { anyAction, disguise } = {}) => {
  const game = ownGame(definition);
  const { rules } = game;
  const { min, max } = rules.seats;
  const probes: Probes<Own> = {
    plan: (random) => ({
      config: {},
      names: defaultNames(min + random.below(Math.min(max - min + 1, MOST_SEATS_CHECKED))),
    }),
    anyAction: (state, seat, random) =>
      anyAction?.(state.own as never, seat, random) ??
      random.pick([{}, rules.defaultAction(rules.view(state, random.pick(rules.waiting(state))))]),
    disguise: disguise && ((state, viewer, random) => disguise(state.own as never, viewer, random)),
  };
  return conformance(game, probes).map(([name, check]) => {
    try {
      check();
      return name;
    } catch (cause) {
      throw new Error(`${rules.name} fails the check that ${name}. ${(cause as Error).message}`, {
        cause,
      });
    }
  });
};
