import { moveOnce } from '@cairn/client';
import { GatewayError, type Answer } from '@cairn/protocol';
import { isOutOfMemory } from '@cairn/store';
import type { Feed } from '../feeds/feed';
import type { ApiContext } from './context';

/** Commits a person's move in a free-running game through a bag service, as a player service would. */
export async function sendToBag(
  { bag }: ApiContext,
  feed: Feed,
  { seat, ...move }: Answer,
  isInLog: () => boolean,
): Promise<void> {
  const { matchId, game, gameVersion } = feed.replica.match.header;
  const answer = await moveOnce(bag, { matchId, seat, game, gameVersion }, move);
  await feed.refresh();
  if (isInLog() || !('refused' in answer)) return;
  // `Api.refusal` turns this error into `REDIS_FULL`.
  if (isOutOfMemory(answer.reason ?? '')) throw new Error(answer.reason);
  if (['SEAT_TAKEN', 'LEASE_LOST', 'UNAVAILABLE'].includes(answer.refused))
    throw new GatewayError('UNCONFIRMED', 'the move may not have been made; send it again');
  // The script returns only the rule's name, so the TypeScript rules supply the explanation.
  const refusal = feed.replica.match.tryOut(seat, move.action);
  throw new GatewayError(answer.refused, refusal?.reason ?? 'the move came too late');
}
