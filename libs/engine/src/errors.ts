/** The rules' answer to a move that they do not allow. It is returned, never thrown. */
export class Refusal {
  constructor(
    /** A name that a caller can test, such as `NOT_IN_HAND`. */
    readonly rule: string,
    /** What was wrong and what was allowed. */
    readonly reason: string,
  ) {}
}

/** A log that the rules would not have written. */
export class BreachError extends Error {
  override name = 'BreachError';

  constructor(
    readonly rule: string,
    reason: string,
  ) {
    super(reason);
  }
}

/** Something that the user gave cannot be used. The message names the place and the cause. */
export class InputError extends Error {
  override name = 'InputError';
}
