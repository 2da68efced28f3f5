// What `cairn-games` gives to programs. All of it is a promise, so it stays small.

/** A place at the table, counted from 0. */
export type Seat = number;

/** A seeded generator. Use it for all chance, and a seed fixes the match. */
export interface Random {
  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** The items in a new list, in a random order. */
  shuffled<Item>(items: readonly Item[]): Item[];
}

/** Chooses from a seat's view. `memory` starts undefined, and is then what it last returned. */
export type Strategy<View = unknown, Action = unknown, Memory = unknown> = {
  choose(
    view: View,
    memory: Memory | undefined,
    random: Random,
  ): { action: Action; memory?: Memory };
}['choose'];

/** Something that was given cannot be used. The message names the place and the cause. */
export class InputError extends Error {}

/** A game of your own. Its state, views and actions are plain JSON, and it reads no clock and no `Math.random`. */
export interface GameDefinition<
  State = unknown,
  View extends object = object,
  Action extends object = object,
> {
  /** Up to 30 small letters, digits and dashes. */
  name: string;
  /** Raise it whenever an old record would replay differently. By default 1. */
  version?: number;
  description?: string;
  seats: { min: number; max: number };
  setup(seats: number, random: Random): State;
  /**
   * The seats that are to move. Those asked together do not see each other's moves, and are played in seat order.
   * If a move takes another seat off this list, that seat's answer is dropped.
   */
  waiting(state: State): Seat[];
  /** All that the viewer may know. */
  view(state: State, viewer: Seat | 'spectator'): View;
  /** Why an action is illegal and what is allowed, or nothing if it is legal. A bot may send any JSON but null. */
  refuse(state: State, seat: Seat, action: Action): string | undefined;
  /** Changes the state, in place, for a legal action. A string that it returns follows the seat's name in `cairn replay`. */
  apply(state: State, seat: Seat, action: Action, random: Random): unknown;
  /** A legal action, for a bot that fails. It is also the strategy `default`. */
  defaultAction(view: View): Action;
  /** Nothing while the match goes on, and an empty list for a draw. */
  winners(state: State): Seat[] | undefined;
  /** The first is played unless another is named. */
  strategies?: Record<string, Strategy<View, Action>>;
}

/** Gives the definition back, or throws an `InputError` that says what is wrong with it. */
export function defineGame<State, View extends object, Action extends object>(
  definition: GameDefinition<State, View, Action>,
): GameDefinition<State, View, Action>;

/** What `checkGame` cannot know of a game. */
export interface Probes<State, Action> {
  /** Any action, legal or not. By default, the default action of some seat. */
  anyAction?(state: State, seat: Seat, random: Random): Action;
  /** Changes, in place, all that the viewer must not know. Without it, views are not checked for leaks. */
  disguise?(state: State, viewer: Seat | 'spectator', random: Random): void;
}

/** Runs the conformance suite. Throws at the first fault, and otherwise gives the names of the checks. */
export function checkGame<State, View extends object, Action extends object>(
  definition: GameDefinition<State, View, Action>,
  probes?: Probes<State, Action>,
): string[];

export interface MatchOptions {
  /** A built-in game's name, the path of a module, or a definition. */
  game: string | GameDefinition;
  /** The game's options of `cairn play`, in camel case. Without files, its example is played. */
  options?: Record<string, string | number | boolean | string[]>;
  /** By seat, repeated round the table: a built-in name, `./bot.mjs`, `exec:COMMAND`, or a function, which runs in this process. */
  strategies?: (string | Strategy)[];
  seed?: string;
  /** For bots in processes of their own. By default 1,000. */
  moveTimeoutMs?: number;
}

export type Status = 'won' | 'draw' | 'ended' | 'limit' | 'stopped' | 'abandoned' | 'failed';

/** As `cairn play --json` gives it, with each game's own fields. */
export interface PlayResult {
  matchId: string;
  game: string;
  seed: string;
  status: Status;
  /** Names. */
  winners: string[];
  turns: number;
  /** The text of `match.jsonl`. */
  record: string;
  [field: string]: unknown;
}

/** Plays one match in this process. It writes no file. */
export function play(options: MatchOptions): Promise<PlayResult>;

/** As `cairn simulate --json` gives it. */
export interface SimulateResult {
  seed: string;
  games: number;
  turns: number;
  seconds: number;
  statuses: Record<string, number>;
  players: {
    name: string;
    strategy: string;
    wins: number;
    rate: number;
    /** Of the rate, at 95%. */
    interval: [low: number, high: number];
    faults?: { timeout: number; crash: number; illegal: number };
  }[];
  lengths: {
    min: number;
    median: number;
    max: number;
    histogram: { from: number; to: number; games: number }[];
  };
}

/** Plays many matches, on all cores unless the game or a strategy is given as a value. */
export function simulate(
  options: MatchOptions & { games: number; workers?: number },
): Promise<SimulateResult>;

export interface VerifyResult {
  verdict: 'pass' | 'fail' | 'unreadable';
  breaches: { line: number; rule: string; message: string }[];
  unreadable: string[];
}

/** Checks the text of a `match.jsonl`. */
export function verify(record: string, options?: { game?: string | GameDefinition }): VerifyResult;

/** A gateway's refusal. */
export class GatewayError extends Error {
  constructor(refused: string, reason: string);
  /** A name to test, such as `NAME_TAKEN` or a rule of the game. */
  readonly refused: string;
  /** Whether nothing was decided, so that the same request may be sent again. */
  readonly isRetryable: boolean;
  readonly isPassing: boolean;
}

/** A match as one viewer may see it. The gateway's protocol has more fields. */
export interface Update {
  /** Null for a spectator. */
  seat: Seat | null;
  view: Record<string, unknown>;
  /** The turn for which this seat may move now. */
  turn: number | null;
  end?: { status: Status; winners: string[]; turns: number; text: string };
}

export interface Gateway {
  /** Calls an operation by its `operationId` in the gateway's OpenAPI document. Rejects with a `GatewayError`. */
  call<Answer = Record<string, unknown>>(operation: string, request?: object): Promise<Answer>;
  /** The same gateway, as the holder of a ticket, an owner key or the operator's token. */
  as(secret: string): Gateway;
  /** Gives the latest update each time there is one, up to the match's end. It reconnects by itself. */
  watch(matchId: string): AsyncIterable<Update>;
}

export function gateway(url: string, secret?: string): Gateway;

export type Direction = 'north' | 'south' | 'east' | 'west';

export interface Fight {
  city: string;
  /** The lower number first. */
  monsters: [number, number];
  /** On the simulated clock. */
  atMs: number;
}

/** A match of Monsters. Monsters are numbered from 1, and whatever is not given is drawn from the seed. */
export interface MonstersOptions {
  /** The text of a map. */
  map: string;
  monsters: number;
  seed?: string;
  maxMoves?: number;
  /** The number of herds. */
  concurrency?: number;
  /** A time, a range, or a function that gives a monster's next stay. */
  stayMs?: number | [least: number, most: number] | ((monster: number) => number);
  /** Chooses one of the standing cities. */
  land?(monster: number, cities: string[]): string;
  /** Chooses one of the roads that lead to a standing city. */
  road?(monster: number, city: string, roads: Partial<Record<Direction, string>>): Direction;
  onFight?(fight: Fight): void;
  onWarning?(message: string): void;
}

export interface MonstersResult {
  seed: string;
  /** Cities. */
  destroyed: number;
  survivors: number;
  neverLanded: number;
  /** Roads travelled. */
  moves: number;
  fights: Fight[];
  /** The surviving map, as in `world.txt`. */
  world: string;
  /** The text of a `match.jsonl`. */
  record: string;
}

export function playMonsters(options: MonstersOptions): MonstersResult;

/** The text of a map whose cities lie in a grid, each with two-way roads to its neighbours. */
export function gridMap(width: number, height: number): string;
