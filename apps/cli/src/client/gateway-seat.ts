import { Watcher, type GatewayClient } from '@cairn/client';
import { Refusal, type Prompt } from '@cairn/engine';
import type { GatewayError, Update } from '@cairn/protocol';
import { WebSocket } from 'ws';
import type { SeatClient, SeatMove } from './seat-client';

/** Plays the seat that belongs to the client's ticket, over the gateway's WebSocket. */
export class GatewaySeat implements SeatClient {
  lastUpdate: Update | undefined;
  private readonly watcher: Watcher;
  private unread: Update | undefined;
  private askedTurn = -1;
  private refusal: GatewayError | undefined;
  private wake = (): void => undefined;

  constructor(
    client: GatewayClient,
    matchId: string,
    private readonly ended: AbortSignal,
    afterUpdate?: (update: Update) => void,
  ) {
    const onUpdate = (update: Update): void => {
      this.lastUpdate = this.unread = update;
      afterUpdate?.(update);
      this.wake();
    };
    const onRefused = (error: GatewayError): void => {
      this.refusal = error;
      this.wake();
    };
    // A person reads the story as it happens, whereas a bot needs only its turns.
    const updates = afterUpdate ? ('all' as const) : ('turns' as const);
    const listener = { updates, onUpdate, onRefused };
    this.watcher = new Watcher(client, matchId, listener, (url) => new WebSocket(url));
    ended.addEventListener('abort', () => {
      this.watcher.close();
      this.wake();
    });
  }

  async nextTurn(): Promise<Prompt | undefined> {
    while (!this.ended.aborted && !this.lastUpdate?.end) {
      if (this.refusal) throw this.refusal;
      const { seat = null, turn = null, view = {}, actions } = this.unread ?? {};
      if (seat !== null && turn !== null && turn > this.askedTurn) {
        [this.askedTurn, this.unread] = [turn, undefined];
        return { seat, turn, view, actions: actions && (() => structuredClone(actions)) };
      }
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    return undefined;
  }

  submit(turn: number, { action, fault }: SeatMove): Promise<Refusal | undefined> {
    return this.watcher.move(turn, action, fault).then(
      () => undefined,
      ({ isTurnOver, isDropped, refused, message }: GatewayError) => {
        // Another seat's move has ended the phase. This answer is dropped, and the turn may be asked again.
        if (isDropped) this.askedTurn = turn - 1;
        return isTurnOver ? undefined : new Refusal(refused, message);
      },
    );
  }
}
