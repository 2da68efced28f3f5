import { useEffect, type ReactElement, type ReactNode } from 'react';
import { entryOf } from '../games/catalogue';
import { Result } from '../match/result';
import { Stage } from '../match/stage';
import { Standing } from '../match/standing';
import type { useWatch } from '../match/use-watch';
import { Loading, Problem } from '../parts/states';

interface Props {
  matchId: string;
  watched: ReturnType<typeof useWatch>;
  /** What goes under the result. */
  children?: ReactNode;
}

/** The ordinary screen of a match, without the links that would lead a student out of the class. */
export function StudentMatch({ matchId, watched, children }: Props): ReactElement {
  const { update, news, untilMs, dismissed, late, refusal, move } = watched;
  const hasEnded = !!update?.end;
  // A student has often scrolled past the place where a new match or its result appears.
  useEffect(() => void scrollTo(0, 0), [hasEnded]);
  if (refusal) return <Problem error={refusal} />;
  if (!update) return <Loading what="your match" />;

  const { game, seat, end, view, overview, picture, names = [] } = update;
  const idle = entryOf(game).idle?.(view, seat!) ?? 'Waiting for the others';
  return (
    <Stage
      game={game}
      scene={{ view, overview, names, seat, picture }}
      news={news}
      ownSeat={end || dismissed ? undefined : { update, untilMs, move, idle }}
    >
      <Standing matchId={matchId} update={update} dismissed={dismissed} late={late} />
      {end && (
        <Result end={end} names={names}>
          {children}
        </Result>
      )}
    </Stage>
  );
}
