// The optional parts of a game that read its input and word its output. They get text and return text.
import type { End, Header, Move, Notice } from './log';
import type { RandomSource } from './random';

/** One option of a game. The names `type`, `minimum`, `maximum`, `enum` and `default` are those of JSON Schema. */
export interface OptionSchema {
  /** The value of a `file` is its path, and that of `files` is a list of paths. */
  type: 'integer' | 'number' | 'string' | 'boolean' | 'file' | 'files';
  description: string;
  /** The default is 0. */
  minimum?: number;
  maximum?: number;
  /** The values that a `string` may have. */
  enum?: readonly string[];
  default?: string | number;
  required?: boolean;
  /** How many paths a `files` option takes. */
  count?: number;
  /** The options that this one makes redundant, and that must be left out with it. */
  excludes?: readonly string[];
  /** The option without which this one has no meaning. */
  needs?: string;
  /** On the command line, the value is an argument and has no flag. */
  positional?: boolean;
  /** What the command's help shows for the value, such as `ms` in `--stay <ms>`. */
  placeholder?: string;
  /** What the command's help adds in brackets, in place of the default. */
  helpNote?: string;
  /** Only `cairn play` takes the option. Gateways, series and programs do not. */
  playOnly?: boolean;
}

/** The values of options, by name. */
export type OptionValues = Record<string, string | number | boolean | string[] | undefined>;

/** How a game reaches the user and their files. */
export interface Host {
  /** Throws an `InputError` if the file is not UTF-8 text or is over the limit. */
  readText(path: string, limitBytes: number): string;
  /** Resolves to the trimmed answer. It rejects if the user leaves, which ends the command. */
  ask(question: string): Promise<string>;
  warn(message: string): void;
}

/** A match as the user asked for it. */
export interface Plan<Config = unknown, Action = unknown> {
  config: Config;
  /** A name for each seat. */
  names: string[];
  /** The strategies and the seed that an input file names. A flag overrides them. */
  strategies?: string[];
  seed?: string;
  /** If an input file fixes the order of hidden cards, this returns the configuration with them shuffled. A table uses it. */
  shuffled?(random: RandomSource): Config;
  /** Everything that happened in a match that was played elsewhere, and is only to be scored. */
  script?: (Move<Action> | Notice)[];
}

/** Where a match is played: in one process on a simulated clock, or on the services in real time. */
export type Mode = 'local' | 'services';

/** For a game that parses files or asks questions. Without it, the options are the configuration, and `players` is added to them. */
export interface InputParts<Config = unknown, Action = unknown> {
  /** Turns checked options into a match. It throws an `InputError` for bad input. */
  plan(
    options: OptionValues,
    host: Host,
    mode: Mode,
  ): Plan<Config, Action> | Promise<Plan<Config, Action>>;
  /** What is played when a request or a program gives no file: options, and the text of the files that they name. */
  example?(): { options: OptionValues; files: Record<string, string> };
}

/** A match that has ended. */
export interface Finished<State = unknown> {
  header: Header;
  /** By seat, including those who joined late. */
  names: readonly string[];
  state: State;
  end: End;
  /** By seat, if the game has `scores`. */
  scores?: readonly number[];
}

/** A game's own wording. */
export interface TextParts<State = unknown, View = object, Action = unknown, Event = unknown> {
  /** Words an event for `cairn replay`. Return nothing to skip it. */
  tell?(event: Event, names: readonly string[]): string | undefined;
  /** Whether `cairn play` also prints the event, as it happens. */
  isNews?(event: Event): boolean;
  /** Words the result for standard output. */
  summary?(match: Finished<State>): string;
  /** True if programs read standard output, so that the command must add nothing to it. */
  exactOutput?: boolean;
  /** The fields that this game adds to `--json`. */
  json?(match: Finished<State>): object;
  /** How a person plays at a terminal. Without it, Cairn lays out the view, and takes a listed action by number or any as JSON. */
  terminal?: {
    /** What a seat is asked. */
    question(view: View): string;
    /** How far a round has got, from a spectator's view. */
    progress?(view: View): string | undefined;
    /** Reads what a person typed. It throws an `InputError` that says what to type. */
    readAction(text: string): Action;
  };
}

/** Adds whole lines to one of a game's files. */
export type Append = (file: string, lines: string) => void;

/** The files that a game writes beside its record. `cairn verify` compares them with the record, so their wording must not change. */
export interface FileParts<State = unknown, Event = unknown> {
  names(seatNames: readonly string[]): string[];
  writeEvent?(event: Event, names: readonly string[], append: Append): void;
  writeEnd(match: Finished<State>, append: Append): void;
  transcripts?: Transcripts;
}

/** A broken rule, and the line that breaks it. */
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

/** Lets `cairn verify` check a game's files when another program wrote them, so that there is no record. */
export interface Transcripts {
  /** How the files are named, for messages. */
  naming: string;
  /** Picks such files from the names in one folder. */
  among(fileNames: readonly string[]): string[];
  /** The options that this game adds to `cairn verify`. */
  options: Record<string, OptionSchema>;
  /** Returns a check for the files of one match. `isPartial` says that the check gets only some of them. */
  checker(options: OptionValues, host: Host): (files: TextFile[], isPartial?: boolean) => Findings;
}
