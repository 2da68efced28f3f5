import { firstIssue } from '@cairn/engine';
import { runRules } from '@cairn/loader';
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
  const { match } = feed.replica;
  const due = match.turnOf(seat);
  // A bot that lacks the game's code cannot know its default action, and sends only the fault.
  const isDefault = fault !== undefined && input === undefined;
  const parsed = isDefault
    ? undefined
    : runRules(match.game, () => feed.game.schemas.action.safeParse(input));
  if (parsed?.error) throw new GatewayError('BAD_ACTION', firstIssue(parsed.error));

  const isInLog = (): boolean => {
    const last = feed.replica.lastActs.get(seat);
    if (last?.turn !== turn || last.fault !== fault) return false;
    return isDefault || isDeepStrictEqual(last.action, parsed?.data);
  };
  if (isInLog()) return {};
  if (match.left.has(seat) && !feed.game.notices)
    throw new GatewayError('NOT_SEATED', 'you have left this match');
  if (turn !== due)
    throw new GatewayError(
      'STALE_TURN',
      turn < due
        ? 'that turn is over: this seat has moved, or was late'
        : `this seat's next turn is ${due}`,
    );
  // A game's `actions` and `defaultAction` are written for a seat that is to move.
  if (fault && !feed.replica.waiting.has(seat))
    throw feed.replica.end
      ? new GatewayError('MATCH_ENDED', 'the match is over')
      : new GatewayError('NOT_YOUR_MOVE', 'another seat is to move');
  const action = fault ? match.defaultAction(seat) : parsed?.data;
  // The commit script does not check this, and the referee would fail the match for it later.
  if (fault && parsed && !isDeepStrictEqual(parsed.data, action))
    throw new GatewayError('NOT_THE_DEFAULT', `a seat at fault (${fault}) gets the default action`);
  await feed.mode.sendMove(context, feed, { seat, turn, action, fault }, isInLog);
  context.metrics.turns++;
  return {};
}
