import type { Rules } from '@cairn/engine';
import { moveOnce, type BagClient } from '@cairn/client';
import { type MatchInfo, type Job } from '@cairn/protocol';

/**
 * Makes one move for a person in a free-running game: the forced action if there is one, or else
 * the default action because their time is up. If this fails, the referee adds the job again.
 */
export async function playAutomaticMove(
  bag: BagClient,
  rules: Rules,
  { game, gameVersion, fixedView }: MatchInfo,
  { matchId, seat, turn }: Job,
): Promise<undefined> {
  const place = { matchId, seat, game, gameVersion };
  const status = await bag.request({ type: 'look', ...place });
  if ('refused' in status || status.turn !== turn) return;
  const view = { ...fixedView, ...status.view };
  const forced = rules.forcedAction?.(view);
  await moveOnce(
    bag,
    place,
    forced === undefined
      ? { turn, action: rules.defaultAction(view), fault: 'timeout' }
      : { turn, action: forced },
  );
}
