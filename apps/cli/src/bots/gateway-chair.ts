import { Refusal } from '@cairn/engine';
import { Watcher, type GatewayClient } from '@cairn/client';
import { type GatewayError, type Update } from '@cairn/protocol';
import { WebSocket } from 'ws';
import type { Chair } from './chair';

/** Refusals that say that the turn is over, and nothing about the move. */
const MOOT = /^(STALE_TURN|LATE|OUT|MATCH_ENDED|CLOSED)$/;

/** The seat of the client's ticket. `last` is the latest that the gateway has said of the match. */
export class GatewayChair implements Chair {
  last: Update | undefined;
  private readonly watcher: Watcher;
  private askedTurn = -1;
  private refusal: GatewayError | undefined;
  private wake = (): void => undefined;

  constructor(
    client: GatewayClient,
    matchId: string,
    private readonly over: AbortSignal,
  ) {
    const onUpdate = (update: Update): void => {
      this.last = update;
      this.wake();
    };
    const onRefused = (error: GatewayError): void => {
      this.refusal = error;
      this.wake();
    };
    this.watcher = new Watcher(
      client,
      matchId,
      { onUpdate, onRefused },
      (url) => new WebSocket(url),
    );
    over.addEventListener('abort', () => {
      this.watcher.close();
      this.wake();
    });
  }

  async nextTurn(): ReturnType<Chair['nextTurn']> {
    for (
      ;
      !this.over.aborted && !this.last?.end;
      await new Promise<void>((resolve) => (this.wake = resolve))
    ) {
      if (this.refusal) throw this.refusal;
      if (!this.last) continue;
      const { seat, turn, view } = this.last;
      if (seat === null || turn === null || turn <= this.askedTurn) continue;
      this.askedTurn = turn;
      return { seat, turn, view };
    }
    return undefined;
  }

  submit(
    turn: number,
    { action, fault }: Parameters<Chair['submit']>[1],
  ): Promise<Refusal | undefined> {
    return this.watcher.move(turn, action, fault).then(
      () => undefined,
      ({ refused, message }: GatewayError) =>
        MOOT.test(refused) ? undefined : new Refusal(refused, message),
    );
  }
}
