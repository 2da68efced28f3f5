import type { ZodType } from 'zod';
import type { Refusal } from './errors';
import type { Notice } from './log';
import type { Random } from './random';

/** A place at the table, counted from 0. */
export type Seat = number;

export type Viewer = Seat | 'spectator';

/** The types that a game fills in. Code that serves every game leaves them unknown. */
export interface GameTypes {
  config: unknown;
  state: unknown;
  action: unknown;
  view: object;
  event: unknown;
}

/** How a seat can fail to choose. */
export type Fault = 'timeout' | 'crash' | 'illegal';

/** What a seat does, and when. */
export interface Move<Action = unknown> {
  seat: Seat;
  action: Action;
  /** Time since the match began. Rules read no other clock. */
  atMs: number;
  /** Why this is the game's default action, and not the seat's own. */
  fault?: Fault;
}

/** Seats that are asked at once in-process, and the simulated time at which they move. */
export interface Call {
  seats: readonly Seat[];
  atMs: number;
}

/** How a match ends by its own rules. */
export interface Outcome {
  status: 'won' | 'draw' | 'ended' | 'limit' | 'abandoned';
  winners: Seat[];
  /** Given when the match's input could not carry it to its end. */
  reason?: string;
}

/** A game's rules. They are pure, so a seed and a log always lead to the same state. */
export interface Rules<T extends GameTypes = GameTypes> {
  name: string;
  /** Raised whenever an old log would replay differently. */
  version: number;
  seats: { min: number; max: number };
  config: ZodType<T['config']>;
  action: ZodType<T['action']>;
  /** For those who write bots. The conformance suite holds every view to it. */
  viewSchema: ZodType<T['view']>;

  setup(config: T['config'], names: readonly string[], random: Random): T['state'];
  /** The seats that may act now, in rising order. */
  waiting(state: T['state']): readonly Seat[];
  /** Who moves next in-process, for as long as it is asked. By default, all who are waiting. */
  schedule?(state: T['state'], random: Random): Iterable<Call>;
  /** May change `state` in place. A refusal leaves `state` and `random` as they were. */
  apply(state: T['state'], move: Move<T['action']>, random: Random): T['event'][] | Refusal;
  /** As `apply`, for what is no seat's move. A game without it has fixed seats, and no clock of its own. */
  notice?(state: T['state'], notice: Notice): T['event'][] | Refusal;
  /** When a `deadline` notice falls due, if one is to come. */
  deadlineAtMs?(state: T['state']): number | undefined;
  /** What chance gave in a move. The log keeps it, and every replay must arrive at the same. */
  chance?(events: T['event'][]): number[];
  /** Built from what the viewer may see, never by deleting from the state. */
  view(state: T['state'], viewer: Viewer): T['view'];
  /** What a viewer is told of an event as it happens, if anything. */
  announce?(event: T['event'], viewer: Viewer): T['event'] | undefined;
  /** The action of a seat that has no choice. Its strategy is not asked. */
  forcedAction?(view: T['view']): T['action'] | undefined;
  /** The action of a seat that fails to choose. Every seat that is waiting has one. */
  defaultAction(view: T['view']): T['action'] | undefined;
  /** How many turns have been played, as this game counts them. */
  turns(state: T['state']): number;
  outcome(state: T['state']): Outcome | undefined;
}
