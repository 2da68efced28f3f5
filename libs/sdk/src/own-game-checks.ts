import { whyNotJson, type Own } from '@cairn/arena';
import { counted, eachSeed, playLocally, startTrial, type Game, type Probes } from '@cairn/engine';
import type { GameDefinition } from '../cairn-games';

/** The checks that only a user's game needs. The conformance suite assumes what they check. */
export function ownGameChecks(
  game: Game<Own>,
  probes: Probes<Own>,
): [name: string, check: () => void][] {
  const { rules } = game;

  function matchEnds(seed: string): void {
    const { match, strategies } = startTrial(game, probes, seed);
    const { length: moves } = Array.from(playLocally(match, strategies));
    if (match.result().status !== 'limit') return;
    const players = match.header.seats.map(({ strategy }) => strategy).join(', ');
    throw new Error(
      `winners still gives nothing after ${counted(moves, 'move')} by the strategies ${players}`,
    );
  }

  function isJson(seed: string): void {
    const { match, strategies, random } = startTrial(game, probes, seed);
    const steps = playLocally(match, strategies);
    do {
      const fault =
        whyNotJson(match.state.own, 'state') ??
        whyNotJson(rules.view(match.state, random.below(match.names.length)), 'view');
      if (fault) throw new Error(`${fault}; use arrays and plain objects`);
    } while (!steps.next().done);
  }

  return [
    ['a match ends', () => eachSeed(matchEnds)],
    ['the state and the views are JSON', () => eachSeed(isJson)],
  ];
}

/** Wraps a game's `apply`, so that it throws if it returns a new state in place of changing the old one. */
export function insistOnChange(apply: GameDefinition['apply']): GameDefinition['apply'] {
  // Writing the state out before every move would be slow, so that starts only once there is a reason.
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
