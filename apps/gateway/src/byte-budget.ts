import { GatewayError } from '@cairn/protocol';

/** Limits the memory that one kind of large work holds at once. Anything fits while nothing else is held. */
export class ByteBudget {
  private heldBytes = 0;

  /** `what` completes the sentence "the server is busy with". */
  constructor(
    private readonly limitBytes: number,
    private readonly what: string,
  ) {}

  /** Returns a function that gives the bytes back, to be called once. Throws `BUSY` if they do not fit. */
  reserve(bytes: number): () => void {
    if (this.heldBytes > 0 && this.heldBytes + bytes > this.limitBytes)
      throw new GatewayError('BUSY', `the server is busy with ${this.what}; try again in a moment`);
    this.heldBytes += bytes;
    return () => void (this.heldBytes -= bytes);
  }
}
