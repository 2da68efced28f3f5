import { ruleChecks, Trials, type FullProbes, type NamedCheck, type Probes } from './conformance';
import type { Host, Plan } from './definition-io';
import { InputError } from './errors';
import { gameFrom, type DefinitionOf, type Game, type GameTypes } from './game';
import { whyNotJson } from './json';
import { leakChecks } from './leak-checks';
import { MOVE_LIMIT } from './match';
import { matchOptions, readOptionValues } from './options';
import { playLocally } from './play';
import type { RandomSource } from './random';
import { defaultActionFor } from './strategy';
import { counted } from './text';

/** A few sizes of table are enough to find a fault, and many would make the check slow. */
const MOST_SIZES_CHECKED = 8;

/** The checks of a game's rules and secrets, by name, for a test runner. */
export function conformance<T extends GameTypes>(
  game: Game<T>,
  probes: FullProbes<T>,
): NamedCheck[] {
  const trials = new Trials(game, probes);
  return [...ruleChecks(trials), ...leakChecks(trials)];
}

/** Runs every check on a definition. It throws at the first fault, and otherwise returns the names of the checks. */
export function checkDefinition(
  definition: DefinitionOf,
  given: Probes,
  warn: (message: string) => void,
): string[] {
  // The definition may inherit its parts, which a spread would lose.
  const apply = insistOnChange(definition.apply.bind(definition));
  const game = gameFrom(Object.create(definition, { apply: { value: apply } }), warn);
  const probes: FullProbes = {
    ...given,
    plan: given.plan ?? ((random) => examplePlan(game, random)),
    anyAction(state, seat, random) {
      const other = random.pick(game.waiting(state));
      const prompt = {
        view: game.view(state, other),
        actions: () => [...game.actions!(state, other)],
      };
      return (
        given.anyAction?.(state, seat, random) ?? random.pick([{}, defaultActionFor(game, prompt)])
      );
    },
  };
  // The other checks assume what these check, so these run first.
  const basic = basicChecks(new Trials(game, probes));
  const others = conformance(game, probes);
  for (const [name, check] of [...basic, ...others]) {
    try {
      check();
    } catch (cause) {
      throw new Error(`${game.name} fails the check that ${name}. ${(cause as Error).message}`, {
        cause,
      });
    }
  }
  return [...others, ...basic].map(([name]) => name);
}

/** Plans a match from the game's example and default options. */
function examplePlan(game: Game, random: RandomSource): Plan {
  const { options, files } = game.input.example?.() ?? { options: {}, files: {} };
  const schemas = matchOptions(game);
  const { minimum: min, maximum: max } = schemas['players'] ?? {};
  const size = min &&
    max && { players: min + random.below(Math.min(max - min + 1, MOST_SIZES_CHECKED)) };
  const needsProbe = new InputError(
    'the checks cannot plan a match of this game; give them the probe plan',
  );
  const host: Host = {
    readText(path) {
      if (Object.hasOwn(files, path)) return files[path]!;
      throw needsProbe;
    },
    ask: () => new Promise(() => undefined),
    warn: () => undefined,
  };
  const plan = game.input.plan(
    readOptionValues(game.name, schemas, { ...size, ...options }),
    host,
    'local',
  );
  if (!('then' in plan)) return plan;
  plan.catch(() => undefined);
  throw needsProbe;
}

function basicChecks(trials: Trials): NamedCheck[] {
  function matchEnds(): void {
    trials.eachMatch((match, strategies) => {
      const steps = playLocally(match, strategies);
      while (match.length < MOVE_LIMIT && !steps.next().done);
      if (match.length < MOVE_LIMIT) return void match.outcome();
      const players = match.header.seats.map(({ strategy }) => strategy).join(', ');
      throw new Error(
        `winners still gives nothing after ${counted(match.length, 'move')} by the strategies ${players}`,
      );
    });
  }

  function isJson(): void {
    trials.eachMatch((match, strategies, random) => {
      const steps = playLocally(match, strategies);
      do {
        const fault =
          whyNotJson(match.state, 'state') ??
          whyNotJson(match.game.view(match.state, random.below(match.names.length)), 'view');
        if (fault) throw new Error(`${fault}; use arrays and plain objects`);
      } while (!steps.next().done);
    });
  }

  return [
    ['a match ends', matchEnds],
    ['the state and the views are JSON', isJson],
  ];
}

/** Wraps a game's `apply`, so that it throws if it returns a new state in place of changing the old one. */
function insistOnChange(apply: DefinitionOf['apply']): DefinitionOf['apply'] {
  // Serializing the state before every move would be slow, so that starts only once there is a reason.
  let hasReturnedState = false;
  return (state, ...rest) => {
    const before = hasReturnedState ? JSON.stringify(state) : undefined;
    const returned = apply(state, ...rest);
    if (!looksLikeNewState(returned, state)) return returned;
    hasReturnedState = true;
    if (before === JSON.stringify(state) && before !== JSON.stringify(returned))
      throw new Error(
        'it returned a new state and left the old one unchanged; it must change the state that it is given',
      );
    return returned;
  };
}

function looksLikeNewState(returned: unknown, state: unknown): boolean {
  if (returned === state || returned === null || typeof returned !== typeof state) return false;
  return Object.keys(Object(state)).every((key) => key in Object(returned));
}
