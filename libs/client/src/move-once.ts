import type { MoveRequest, SeatStatus, Refused } from '@cairn/protocol';
import { randomBytes } from 'node:crypto';
import type { BagClient } from './bag-client';

type SeatAddress = Pick<MoveRequest, 'matchId' | 'seat' | 'game' | 'gameVersion'>;

/** Makes one move in a free-running game for a seat that has no stint, holding its lease for just that long. */
export async function moveOnce(
  bag: BagClient,
  { matchId, seat, game, gameVersion }: SeatAddress,
  move: Pick<MoveRequest, 'turn' | 'action' | 'fault'>,
): Promise<SeatStatus | Refused> {
  const claim = await bag.request({ type: 'claim', matchId, seat });
  if ('refused' in claim) return claim;
  const { lease } = claim;
  const attempt = randomBytes(8).toString('base64url');
  const answer = await bag.request({
    type: 'move',
    matchId,
    seat,
    game,
    gameVersion,
    lease,
    attempt,
    memory: '',
    ...move,
  });
  await bag.request({ type: 'release', matchId, seat, lease });
  return answer;
}
