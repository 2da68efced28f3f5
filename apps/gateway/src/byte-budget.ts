import { GatewayError } from '@cairn/protocol';

/** Limits the memory that one kind of work uses at once. When nothing is reserved, any size fits. */
export class ByteBudget {
  private heldBytes = 0;

  /** `what` completes the sentence "the server is busy with". */
  constructor(
    private readonly limitBytes: number,
    private readonly what: string,
  ) {}

  /** Reserves bytes, or throws `BUSY`. Call the returned function once to release them. */
  reserve(bytes: number): () => void {
    if (this.heldBytes > 0 && this.heldBytes + bytes > this.limitBytes)
      throw new GatewayError('BUSY', `the server is busy with ${this.what}; try again in a moment`);
    this.heldBytes += bytes;
    return () => void (this.heldBytes -= bytes);
  }
}
