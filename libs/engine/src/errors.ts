import type { BrokenRule } from './definition';

/** The answer to a move that the rules do not allow. It is returned, never thrown. */
export class Refusal implements BrokenRule {
  constructor(
    readonly rule: string,
    readonly reason: string,
  ) {}
}

/** Thrown for a log that breaks the rules. */
export class BreachError extends Error {
  override name = 'BreachError';

  constructor(
    readonly rule: string,
    reason: string,
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

/** Thrown when a game's own code fails. The message names the part, and may tell of hidden state. */
export class GameError extends Error {
  constructor(
    game: string,
    readonly part: string,
    problem: string,
    options?: ErrorOptions,
  ) {
    super(`in ${part} of ${game}: ${problem}`, options);
  }
}

/** Which option an error is about, so that a form can show it beside the field and under the field's label. */
export interface ErrorDetail {
  /** The option's name in camel case. */
  field: string;
  /** What is wrong, worded to follow the field's name, such as "must be given". */
  problem: string;
  minimum?: number;
  maximum?: number;
}

const IS_INPUT_ERROR = Symbol.for('cairn.InputError');

/** Something that the user gave cannot be used. The message names the place and the cause. */
export class InputError extends Error {
  override name = 'InputError';
  /** Present if the error is about one option. */
  readonly detail?: ErrorDetail;

  constructor(message?: string, options?: { cause?: unknown; detail?: ErrorDetail }) {
    super(message, options);
    if (options?.detail) this.detail = options.detail;
  }
}

// A user's game imports its own copy of this class, and the command must recognise that copy's errors.
Object.defineProperty(InputError.prototype, IS_INPUT_ERROR, { value: true });
Object.defineProperty(InputError, Symbol.hasInstance, {
  value(this: typeof InputError, error: unknown): boolean {
    if (this === InputError) return IS_INPUT_ERROR in Object(error);
    return Object.prototype.isPrototypeOf.call(this.prototype, Object(error));
  },
});
