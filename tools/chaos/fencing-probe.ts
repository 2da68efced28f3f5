import type { Random } from '@cairn/engine';
import type { BagClient } from '@cairn/client';
import type { SeatStatus } from '@cairn/protocol';
import { setTimeout } from 'node:timers/promises';
import type { Journal } from './journal';

const PAUSE_MS = 30;

/**
 * Plays a Pebble seat through the bag service until its match ends, and tests the fencing on the way.
 * Like a player that was paused or disconnected, it sometimes retries a move, sends another move
 * for a turn that is already played, or moves after it has released its lease.
 */
export async function probeFencing(
  bag: BagClient,
  journal: Journal,
  matchId: string,
  seat: number,
  random: Random,
  closed: AbortSignal,
): Promise<void> {
  const place = { matchId, seat, game: 'pebbles', gameVersion: 1 };
  const anyMove = ({ view }: SeatStatus): object =>
    (view['hand'] as number[]).length > 0
      ? { discard: random.pick(view['hand'] as number[]) }
      : { deal: true };
  const newAttempt = (): string => `${random.next()}-${random.next()}`;

  for (; !closed.aborted; await setTimeout(PAUSE_MS)) {
    const status = await bag.request({ type: 'look', ...place });
    if ('refused' in status && /^(MATCH_ENDED|NO_SUCH_MATCH)$/.test(status.refused)) return;
    if ('refused' in status || status.waitMs !== 0) continue;
    const claim = await bag.request({ type: 'claim', matchId, seat });
    if ('refused' in claim) continue;

    async function send(
      turn: number,
      action: object,
      attempt: string,
      withoutLease = false,
    ): Promise<SeatStatus | undefined> {
      const answer = await bag.request({
        type: 'move',
        ...place,
        lease: (claim as { lease: string }).lease,
        attempt,
        turn,
        action,
        memory: '',
      });
      journal.moves.push({
        matchId,
        seat,
        turn,
        action,
        attempt,
        withoutLease,
        refused: 'refused' in answer ? answer.refused : undefined,
      });
      return 'refused' in answer ? undefined : answer;
    }

    const [action, attempt] = [anyMove(status), newAttempt()];
    const next = await send(status.turn, action, attempt);
    const mistake = next && random.below(4);
    if (mistake === 0) await send(status.turn, action, attempt);
    if (mistake === 1) await send(status.turn, anyMove(next!), newAttempt());
    const released = await bag.request({ type: 'release', matchId, seat, lease: claim.lease });
    if (mistake === 2 && !('refused' in released))
      await send(next!.turn, anyMove(next!), attempt, true);
  }
}
