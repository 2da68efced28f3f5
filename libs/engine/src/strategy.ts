import { InputError } from './errors';
import type { Playable } from './game';
import { quote } from './text';
import { Random, type RandomState } from './random';
import type { GameTypes, Rules, Seat } from './rules';

/** An action, and what the strategy wants to be told on its next turn. */
export interface Choice<Action = unknown, Memory = unknown> {
  action: Action;
  /** Small and JSON. It is committed with the move, so it survives a change of process. */
  memory?: Memory;
}

/** Chooses from a seat's view alone. `memory` starts undefined. */
export type Strategy<T extends GameTypes = GameTypes, Memory = unknown> = {
  // A method's parameters are bivariant, which lets any game's strategy stand as a `Strategy`.
  choose(view: T['view'], memory: Memory | undefined, random: Random): Choice<T['action'], Memory>;
}['choose'];

/** The strategy that a user means, in any letter case. `place` says where they typed it. */
export function strategyNamed(game: Playable, typed: string, place: string): string {
  const lower = typed.trim().toLowerCase();
  const name = game.strategyAliases?.get(lower) ?? lower;
  if (game.strategies.has(name)) return name;
  throw new InputError(
    `${place}: ${game.rules.name} has no strategy ${quote(typed)}; it has ${listStrategies(game)}`,
  );
}

/** The names of a game's strategies, with a numbered series as its two ends. */
export function listStrategies({ strategies }: Playable): string {
  return [...strategies.keys()].join(', ').replace(/\b(\w+-)1(?:, \1\d+)+, (\1\d+)/g, '$11 to $2');
}

/** Whether a seat has anything to decide, so that a person or somebody's bot may take it. */
export function hasChoice({ isAutomatic }: Playable): boolean {
  return !isAutomatic;
}

/** All that a seat knows when it is asked to move. */
export interface Prompt {
  seat: Seat;
  /** How many turns this seat has played or missed. */
  turn: number;
  view: object;
  memory?: unknown;
}

/** The root of a match's strategy generators. It reveals neither the seed nor the match's draws. */
export function strategyKey(seed: string): RandomState {
  return Random.fromSeed(seed, 'strategies').state;
}

/** sfc32 needs about this many rounds before two states that differ in one bit look unrelated. */
const MIXING_ROUNDS = 15;

/** Asks a strategy. Each turn has a generator of its own, so every process would choose the same. */
export function choose(rules: Rules, strategy: Strategy, key: RandomState, prompt: Prompt): Choice {
  const forced = rules.forcedAction?.(prompt.view);
  if (forced !== undefined) return { action: forced, memory: prompt.memory };

  const random = new Random([key[0] ^ prompt.seat, key[1] ^ prompt.turn, key[2], key[3]]);
  for (let round = 0; round < MIXING_ROUNDS; round++) random.next();
  return strategy(prompt.view, prompt.memory, random);
}
