import { firstIssue } from '@cairn/engine';
import { GatewayError, type InputOf, type OutputOf } from '@cairn/protocol';
import { isDeepStrictEqual } from 'node:util';
import type { Caller } from './caller';
import { seatOf } from './seats';
import type { ApiContext } from './context';

/** Checks a seat's move, and resolves once it is in the log. It is idempotent: a repeat succeeds and changes nothing. */
export async function move(
  context: ApiContext,
  { matchId, turn, action: input, fault }: InputOf<'move'>,
  caller: Caller,
): Promise<OutputOf<'move'>> {
  const { feed, seat } = await seatOf(context, matchId, caller);
  const { data: action, error } = feed.game.schemas.action.safeParse(input);
  if (error) throw new GatewayError('BAD_ACTION', firstIssue(error));

  const isInLog = (): boolean => {
    const last = feed.replica.lastActs.get(seat);
    return last?.turn === turn && last.fault === fault && isDeepStrictEqual(last.action, action);
  };
  if (isInLog()) return {};
  if (feed.replica.left.has(seat) && !feed.game.notices)
    throw new GatewayError('NOT_SEATED', 'you have left this match');
  const due = feed.replica.match.turnOf(seat);
  if (turn !== due)
    throw new GatewayError(
      'STALE_TURN',
      turn < due
        ? 'that turn is over: this seat has moved, or was late'
        : `this seat's next turn is ${due}`,
    );
  // The commit script does not check this, and the referee would fail the match for it later.
  if (fault && !isDeepStrictEqual(action, feed.replica.match.defaultAction(seat)))
    throw new GatewayError('NOT_THE_DEFAULT', `a seat at fault (${fault}) gets the default action`);
  await feed.mode.sendMove(context, feed, { seat, turn, action, fault }, isInLog);
  context.metrics.turns++;
  return {};
}
