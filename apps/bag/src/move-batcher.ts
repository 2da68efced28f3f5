import type { SeatStatus, Refused } from '@cairn/protocol';
import { MAX_MOVES_PER_CALL, type Moves, type MoveToCommit } from '@cairn/store';

/** Redis runs one call while the next is on its way. More calls would only queue up there. */
const CALLS_PER_SERVER = 2;

export interface PendingMove {
  move: MoveToCommit;
  answer(answer: SeatStatus | Refused): void;
}

/**
 * Groups one game's moves by match while Redis is busy, and commits them in batches. A batch costs
 * Redis about as much as a single move.
 */
export class MoveBatcher {
  /** The pending moves of each match. The match that has waited longest comes first. */
  private readonly waiting = new Map<string, PendingMove[]>();
  private calls = 0;
  private isSendScheduled = false;

  constructor(
    readonly moves: Moves,
    /** A cluster has no limit on calls, so that a shard that is down does not block the others. */
    private readonly isCluster: boolean,
    private readonly onCommitted: (moves: number) => void,
  ) {}

  add(waiting: PendingMove): void {
    const batch = this.waiting.get(waiting.move.matchId);
    if (batch) batch.push(waiting);
    else this.waiting.set(waiting.move.matchId, [waiting]);
    this.sendSoon();
  }

  /** Sends at the end of this event-loop pass, after every frame that has arrived has been read. */
  private sendSoon(): void {
    if (this.isSendScheduled) return;
    this.isSendScheduled = true;
    setImmediate(() => {
      this.isSendScheduled = false;
      while (this.waiting.size > 0 && (this.isCluster || this.calls < CALLS_PER_SERVER))
        void this.send(this.take());
    });
  }

  private take(): PendingMove[] {
    const taken: PendingMove[] = [];
    for (const [matchId, batch] of this.waiting) {
      const room = this.isCluster ? Infinity : MAX_MOVES_PER_CALL - taken.length;
      if (batch.length > room && taken.length > 0) break;
      for (const each of batch.splice(0, room)) taken.push(each);
      // The remaining moves of a large match go to the back of the queue.
      this.waiting.delete(matchId);
      if (batch.length > 0) this.waiting.set(matchId, batch);
    }
    return taken;
  }

  private async send(taken: PendingMove[]): Promise<void> {
    this.calls++;
    const { answers, committed } = await this.moves.commit(taken.map(({ move }) => move));
    this.calls--;
    this.onCommitted(committed);
    taken.forEach((each, at) => each.answer(answers[at]!));
    if (this.waiting.size > 0) this.sendSoon();
  }
}
