import type { Seat } from '@cairn/engine';
import { GatewayError } from '@cairn/protocol';
import { forgetLastTable, readLastTable } from '@cairn/store';
import { createIfMissingGroup } from '../classes/groups';
import { releaseSeatOf } from '../classes/steer-groups';
import type { Feed } from '../feeds/feed';
import { Subscription } from '../feeds/subscription';
import type { Caller } from './caller';
import { notOwner, roleIn } from './permissions';
import type { ApiContext, Operations } from './context';

export const seatOperations: Operations<'view' | 'leaveMatch'> = {
  async view(context, { matchId, after }, caller) {
    const subscription = await subscriptionFor(context, matchId, after, caller);
    await subscription.feed.executor.slices.next();
    return subscription.next()!;
  },

  /** In a game with fixed seats, the seat remains and gets the default action whenever it is to move. */
  async leaveMatch(context, { matchId }, caller) {
    const { feed, seat } = await seatOf(context, matchId, caller);
    await feed.mode.sendLeave(context, feed, seat).catch(ignoreFinalRefusal);
    await releaseSeatOf(context, feed, seat);
    if ((await readLastTable(context.redis, caller.hash!))?.matchId === matchId)
      await forgetLastTable(context.redis, caller.hash!);
    return {};
  },
};

export async function subscriptionFor(
  context: ApiContext,
  matchId: string,
  after: number,
  caller: Caller,
): Promise<Subscription> {
  await createIfMissingGroup(context, matchId);
  const { policy, seat, isOwner } = await roleIn(context, matchId, caller);
  if (policy.isPrivate && seat === undefined && !isOwner) throw notOwner();
  return new Subscription(await context.feeds.get(matchId), policy, seat ?? 'spectator', after);
}

export async function seatOf(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<{ feed: Feed; seat: Seat }> {
  await createIfMissingGroup(context, matchId);
  const { seat } = await roleIn(context, matchId, caller);
  if (seat === undefined) throw notSeated();
  return { feed: await context.feeds.get(matchId), seat };
}

export function notSeated(): GatewayError {
  return new GatewayError('NOT_SEATED', 'this needs the ticket of a seat in this match');
}

function ignoreFinalRefusal(error: unknown): void {
  if (!(error instanceof GatewayError) || error.isRetryable) throw error;
}
