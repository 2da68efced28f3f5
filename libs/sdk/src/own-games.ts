import { ownGame, type Own } from '@cairn/arena';
import { conformance, defaultNames, type Probes } from '@cairn/engine';
import type * as Promised from '../cairn-games';
import { insistOnChange, ownGameChecks } from './own-game-checks';

/** A few are enough to find a fault, and many would make the check slow. */
const MOST_SEATS_CHECKED = 8;

export const defineGame: typeof Promised.defineGame = (definition) => {
  ownGame(definition);
  return definition;
};

export const checkGame: typeof Promised.checkGame = (definition, { anyAction, disguise } = {}) => {
  defineGame(definition);
  // The definition may inherit its parts, which a spread would lose.
  const apply = insistOnChange(
    definition.apply.bind(definition) as Promised.GameDefinition['apply'],
  );
  const game = ownGame(Object.create(definition, { apply: { value: apply } }));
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
  const [own, shared] = [ownGameChecks(game, probes), conformance(game, probes)];
  for (const [name, check] of [...own, ...shared]) {
    try {
      check();
    } catch (cause) {
      throw new Error(`${rules.name} fails the check that ${name}. ${(cause as Error).message}`, {
        cause,
      });
    }
  }
  return [...shared, ...own].map(([name]) => name);
};
