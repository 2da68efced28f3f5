import type { TwoThirds } from '@cairn/games/two-thirds';
import type { ReactElement } from 'react';

/** For a class that has ended or was stopped: says which round was cut short, if one was. */
export function Unscored({ view }: { view: TwoThirds['view'] }): ReactElement | undefined {
  const round = view.open ? view.round : view.unscoredRound;
  if (round === undefined) return undefined;
  return <p>Round {round} was still open, so its picks do not count.</p>;
}
