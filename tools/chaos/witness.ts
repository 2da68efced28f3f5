import type { Random } from '@cairn/engine';
import type { BagClient } from '@cairn/client';
import type { SeatStatus } from '@cairn/protocol';
import { setTimeout } from 'node:timers/promises';
import type { Journal } from './journal';

const PAUSE_MS = 30;

/**
 * Plays a Pebble seat through the bag service until its match ends, and does on purpose what a
 * player does that has been paused or cut off: it repeats itself, races a successor, and moves late.
 */
export async function witness(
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
    const reading = await bag.request({ type: 'look', ...place });
    if ('refused' in reading && /^(MATCH_ENDED|NO_SUCH_MATCH)$/.test(reading.refused)) return;
    if ('refused' in reading || reading.waitMs !== 0) continue;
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

    const [action, attempt] = [anyMove(reading), newAttempt()];
    const next = await send(reading.turn, action, attempt);
    const mischief = next && random.below(4);
    if (mischief === 0) await send(reading.turn, action, attempt);
    if (mischief === 1) await send(reading.turn, anyMove(next!), newAttempt());
    const released = await bag.request({ type: 'release', matchId, seat, lease: claim.lease });
    if (mischief === 2 && !('refused' in released))
      await send(next!.turn, anyMove(next!), attempt, true);
  }
}
