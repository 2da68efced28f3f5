import type { SeatStatus, Refused } from '@cairn/protocol';
import { MAX_MOVES_PER_CALL, type Moves, type MoveToCommit } from '@cairn/store';

/** One is in Redis while the next is on its way. Any more would only wait there. */
const CALLS_PER_SERVER = 2;

export interface PendingMove {
  move: MoveToCommit;
  answer(answer: SeatStatus | Refused): void;
}

/**
 * One game's moves on their way to Redis. While Redis is busy they wait here, where those of one
 * match come together: a batch costs about as much as a move, however many it has.
 */
export class MoveBatcher {
  /** By match, the one that has waited longest first. */
  private readonly waiting = new Map<string, PendingMove[]>();
  private calls = 0;
  private isSendScheduled = false;

  constructor(
    readonly moves: Moves,
    /** Each shard of a cluster goes at its own pace, and one that is down must not hold the others up. */
    private readonly isCluster: boolean,
    private readonly onCommitted: (moves: number) => void,
  ) {}

  add(waiting: PendingMove): void {
    const batch = this.waiting.get(waiting.move.matchId);
    if (batch) batch.push(waiting);
    else this.waiting.set(waiting.move.matchId, [waiting]);
    this.sendSoon();
  }

  /** At the end of this pass of the event loop, when all the frames that have come are read. */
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
      // What is left of a large match goes behind the others.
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
