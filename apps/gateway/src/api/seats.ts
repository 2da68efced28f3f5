import { firstIssue, type Seat } from '@cairn/engine';
import { moveOnce } from '@cairn/client';
import { GatewayError, type Answer } from '@cairn/protocol';
import { forgetLastTable, isOutOfMemory, readLastTable } from '@cairn/store';
import { isDeepStrictEqual } from 'node:util';
import type { Feed } from '../feeds/feed';
import { Subscription, type Subscriber } from '../feeds/subscription';
import type { Caller } from './caller';
import { sendToReferee } from './send-to-referee';
import { notOwner, redisFull, roleIn, type ApiContext, type Operations } from './context';

export const seatOperations: Operations<'view' | 'move' | 'leaveMatch'> = {
  async view(context, { matchId, after }, caller) {
    const watch = await subscriptionFor(context, matchId, after, caller);
    await watch.feed.executor.slices.next();
    return watch.next()!;
  },

  async move(context, { matchId, turn, action: given, fault }, caller) {
    const { feed, seat } = await seatOf(context, matchId, caller);
    const { data: action, error } = feed.game.rules.action.safeParse(given);
    if (error) throw new GatewayError('BAD_ACTION', firstIssue(error));

    const isMade = (): boolean => {
      const last = feed.replica.lastActs.get(seat);
      return last?.turn === turn && last.fault === fault && isDeepStrictEqual(last.action, action);
    };
    if (isMade()) return {};
    const due = feed.replica.match.turnOf(seat);
    if (turn !== due)
      throw new GatewayError(
        'STALE_TURN',
        turn < due
          ? 'that turn is over: this seat has moved, or was late'
          : `this seat's next turn is ${due}`,
      );
    // The script takes a fault on trust, and the referee would fail the match for a false one.
    if (fault && !isDeepStrictEqual(action, feed.replica.match.defaultAction(seat)))
      throw new GatewayError(
        'NOT_THE_DEFAULT',
        `a seat at fault (${fault}) gets the default action`,
      );
    await (feed.game.shared ? moveThroughBag : sendToReferee)(
      context,
      feed,
      { seat, turn, action, fault },
      isMade,
    );
    context.metrics.turns++;
    return {};
  },

  /** In a game with fixed seats, the seat stays and gets the default action at each deadline. */
  async leaveMatch(context, { matchId }, caller) {
    const { feed, seat } = await seatOf(context, matchId, caller);
    if (feed.game.rules.notice)
      await sendToReferee(context, feed, { kind: 'leave', seat }, () =>
        feed.replica.left.has(seat),
      ).catch(ignoreFinalRefusal);
    if ((await readLastTable(context.redis, caller.hash!))?.matchId === matchId)
      await forgetLastTable(context.redis, caller.hash!);
    return {};
  },
};

export async function watch(
  context: ApiContext,
  matchId: string,
  after: number,
  caller: Caller,
  subscriber: Subscriber,
): Promise<Subscription> {
  return (await subscriptionFor(context, matchId, after, caller)).sendTo(subscriber);
}

async function subscriptionFor(
  context: ApiContext,
  matchId: string,
  after: number,
  caller: Caller,
): Promise<Subscription> {
  const { summary, seat, isOwner } = await roleIn(context, matchId, caller);
  if (summary.kind === 'class' && seat === undefined && !isOwner) throw notOwner();
  return new Subscription(
    await context.feeds.get(matchId),
    summary.kind,
    seat ?? 'spectator',
    after,
  );
}

async function seatOf(
  context: ApiContext,
  matchId: string,
  caller: Caller,
): Promise<{ feed: Feed; seat: Seat }> {
  const { seat } = await roleIn(context, matchId, caller);
  if (seat === undefined)
    throw new GatewayError('NOT_SEATED', 'that takes the ticket of a seat in this match');
  return { feed: await context.feeds.get(matchId), seat };
}

/** In a free-running game, the gateway takes the player service's place. */
async function moveThroughBag(
  { bag }: ApiContext,
  feed: Feed,
  { seat, ...move }: Answer,
  isMade: () => boolean,
): Promise<void> {
  const { matchId, game, gameVersion } = feed.replica.match.header;
  const answer = await moveOnce(bag, { matchId, seat, game, gameVersion }, move);
  await feed.refresh();
  if (isMade() || !('refused' in answer)) return;
  if (isOutOfMemory(answer.reason ?? '')) throw redisFull();
  if (['SEAT_TAKEN', 'LEASE_LOST', 'UNAVAILABLE'].includes(answer.refused))
    throw new GatewayError('UNCONFIRMED', 'the move may not have been made; send it again');
  // The script gives only the rule's name. The rules have the words, but trying the move on them
  // takes a copy of the match, which is too slow for a large one.
  if (feed.isLarge)
    throw new GatewayError(answer.refused, `the move was refused as ${answer.refused}`);
  await feed.executor.slices.next();
  const refusal = feed.replica.match.tryOut(seat, move.action);
  throw new GatewayError(answer.refused, refusal?.reason ?? 'the move came too late');
}

function ignoreFinalRefusal(error: unknown): void {
  if (!(error instanceof GatewayError) || error.isRetryable) throw error;
}
