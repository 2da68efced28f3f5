import { checkOwnGame, ownGame } from '@cairn/loader';
import type {
  GameDefinition,
  OptionValues,
  Probes,
  RandomSource,
  Seat,
  Viewer,
} from '@cairn/engine';

/** How a game's own tests may call its parts: without the last arguments, which most games ignore. */
interface ShortCalls<State, View, Action> {
  setup(seats: number, random: RandomSource): State;
  view(state: State, viewer: Viewer): View;
  refuse(state: State, seat: Seat, action: Action): string | undefined;
  apply(state: State, seat: Seat, action: Action, random: RandomSource): unknown;
  defaultAction(view: View): Action;
}

/** Returns the definition, or throws an `InputError` that says what is wrong with it. */
export function defineGame<
  State,
  View extends object = State & object,
  Action = object,
  Event = unknown,
  Config = OptionValues,
  // This keeps the optional parts that were written callable on the result, with the parameters that they declare.
  Written = unknown,
>(
  definition: GameDefinition<State, View, Action, Event, Config> & Written,
): Written &
  Pick<ShortCalls<State, View, Action>, keyof Written & keyof ShortCalls<State, View, Action>> &
  GameDefinition<State, View, Action, Event, Config> {
  ownGame(definition);
  return definition as never;
}

/** Plays seeded matches of a game and checks them. It throws at the first fault, and otherwise returns the names of the checks. */
export function checkGame<State, View extends object, Action, Event = unknown, Config = unknown>(
  definition: GameDefinition<State, View, Action, Event, Config>,
  probes?: Probes<State, Action, Event, Config>,
): string[] {
  return checkOwnGame(definition, probes);
}
