import type { End, Header, Notice } from './log';
import type { Random } from './random';
import type { GameTypes, Move, Rules } from './rules';
import type { Strategy } from './strategy';

/** As much of a game as it takes to play it in-process. */
export interface Playable<T extends GameTypes = GameTypes> {
  rules: Rules<T>;
  strategies: ReadonlyMap<string, Strategy<T>>;
  /** Whether its seats have nothing to choose. */
  isAutomatic?: boolean;
  /** Other names that users may give a strategy. */
  strategyAliases?: ReadonlyMap<string, string>;
  /** What a picture of the match needs besides a view: what anybody may know, or with `showAll` the secrets too. */
  overview?(state: T['state'], showAll: boolean): object;
}

/** All that Cairn knows of a game. No part of it does any I/O. */
export interface Game<T extends GameTypes = GameTypes> extends Playable<T> {
  /** By seat, repeated round the table. */
  defaultStrategies: readonly string[];
  /** A free-running game has this. One without it is phased, and conducted by the referee. */
  shared?: SharedState<T>;
  command: Command<T>;
  report: Report<T>;
  transcripts?: Transcripts;
  /** How it is played in lines of text. Without this, views and actions are shown and typed as JSON. */
  lines?: Lines<T>;
  /** The configuration of a class table, which starts empty and is paced by its host. */
  forClass?(config: T['config']): T['config'];
}

/** A game at a terminal. */
export interface Lines<T extends GameTypes = GameTypes> {
  /** What a seat is asked. */
  question(view: T['view']): string;
  /** How far a round has got, from a spectator's view. */
  progress?(view: T['view']): string | undefined;
  /** The action that a person typed. Throws an `InputError` that says what to type. */
  readAction(text: string): T['action'];
}

/** How a free-running game lives in Redis. */
export interface SharedState<T extends GameTypes = GameTypes> {
  /** The game's part of the atomic step. `libs/store/src/lua/commit.lua` gives its contract. */
  lua: string;
  /** The starting state, by name: lists of numbers for `state.item` in Lua, and objects, as `WORD:NUMBER`, for `state.get`. */
  load(state: T['state']): Record<string, number[] | object>;
  /** The part of the view that is the same for every seat and turn. Lua gives the rest. */
  fixedView?(state: T['state']): Partial<T['view']>;
  /** The number of turns at which the match freezes, or 0 for none. */
  turnLimit?(state: T['state']): number;
}

/** An option or argument in the usual notation, such as `--players <n>` or `[file]`. */
export interface Parameter {
  syntax: string;
  description: string;
  /** How many values an option with a list takes. Any after those are arguments. */
  values?: number;
  /** Whether it is for work that `cairn play` does by itself, which no gateway offers. */
  isLocal?: boolean;
}

/** What the user typed for each parameter, by its name in camel case. */
export type OptionValues = Record<string, string | string[] | boolean | undefined>;

/** The user and their files, as a game's readers reach them. */
export interface Host {
  /** Throws an `InputError` if the file cannot be read as UTF-8 or is over the limit. */
  readText(path: string, limitBytes: number): string;
  /** Resolves to the trimmed answer. Rejects if the user leaves instead, which ends the command. */
  ask(question: string): Promise<string>;
  warn(message: string): void;
}

/** A match as the user asked for it. */
export interface Plan<T extends GameTypes = GameTypes> {
  config: T['config'];
  names: string[];
  /** What an input file says of these. An option outranks it. */
  strategies?: string[];
  seed?: string;
  /** Given if an input file fixes the order of hidden cards: the configuration with that order shuffled, which a table uses. */
  shuffled?(random: Random): T['config'];
  /** All that happened in a match that was played elsewhere, and is only to be scored. */
  script?: (Move<T['action']> | Notice)[];
}

/** Where a match is played: in one process on a simulated clock, or on the services in real time. */
export type Mode = 'local' | 'services';

/** A game's part of `cairn play`. */
export interface Command<T extends GameTypes = GameTypes> {
  description: string;
  parameters: Parameter[];
  /** What a gateway uses where a request gives no file: parameters, and the text of the files that they name. */
  example?(): { given: OptionValues; files: Record<string, string> };
  /** Throws an `InputError` for bad input. */
  plan(given: OptionValues, host: Host, mode: Mode): Promise<Plan<T>>;
}

/** Adds whole lines to one of a game's files. */
export type Append = (file: string, lines: string) => void;

/** A match that has ended. */
export interface Finished<T extends GameTypes = GameTypes> {
  header: Header;
  /** By seat, latecomers included. */
  names: readonly string[];
  state: T['state'];
  end: End;
}

/** The files that a game writes beside its record. `verify` holds them to it, so their wording is fixed. */
export interface Files<T extends GameTypes = GameTypes> {
  names(seatNames: readonly string[]): string[];
  writeEvent?(event: T['event'], names: readonly string[], append: Append): void;
  writeEnd(match: Finished<T>, append: Append): void;
}

/** A game's words: its files, its story and its result. */
export interface Report<T extends GameTypes = GameTypes> {
  files?: Files<T>;
  /** An event, for `cairn replay`, unless it is not worth a line. */
  tell(event: T['event'], names: readonly string[]): string | undefined;
  /** Whether `cairn play` tells an event too, as it happens. */
  isNews?(event: T['event']): boolean;
  /** The result, for standard output. */
  summary(match: Finished<T>): string;
  /** Whether programs read standard output, so that nothing may be added to it. */
  exactOutput?: boolean;
  /** This game's fields of `--json`. */
  json(match: Finished<T>): object;
}

/** A broken rule, and where. */
export interface Breach {
  file: string;
  line: number;
  rule: string;
  message: string;
}

/** A file that is read a line at a time. */
export interface TextFile {
  path: string;
  lines: Iterable<string>;
}

/** What a check of one match's files found. */
export interface Findings {
  breaches: Breach[];
  /** For each file that could not be judged, its place and the cause. */
  unreadable: string[];
}

/** Checks the files that other people's programs write for a game. */
export interface Transcripts {
  /** How the files are named, for messages. */
  naming: string;
  /** The names, of those in one folder, that are such files. */
  among(fileNames: readonly string[]): string[];
  /** This game's options of `cairn verify`. */
  parameters: Parameter[];
  /**
   * Gives a check for the files of one match, or with `isPartial` for only some of them. Throws an
   * `InputError` for a bad option.
   */
  checker(given: OptionValues, host: Host): (files: TextFile[], isPartial?: boolean) => Findings;
}
