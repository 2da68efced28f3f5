import { listNames } from '@cairn/engine';
import type { Update } from '@cairn/protocol/gateway';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { useQuery } from '../gateway';
import { sentence } from '../parts/states';

const MAX_NAMES_SHOWN = 10;

interface Props {
  matchId: string;
  update: Update;
  dismissed: string | undefined;
  wasLate: boolean | undefined;
}

function Notice({ children }: { children: ReactNode }): ReactElement {
  return (
    <p className="notice warning" role="status">
      {children}
    </p>
  );
}

/** Tells the viewer why they cannot move, if they cannot, and who has left or been moved for. */
export function Standing({ matchId, update, dismissed, wasLate }: Props): ReactElement {
  const { game, seat, end, names = [], left = [] } = update;
  const isTable = useQuery('match', { matchId }).data?.kind === 'table';
  const hasLeft = seat !== null && left.includes(seat);
  const others = left.filter((each) => each !== seat).map((each) => names[each]!);
  const playAgain = <Link href={`/play/${game}`}>Open a new table</Link>;
  return (
    <>
      {isTable && seat === null && (
        <Notice>
          {end
            ? 'This table’s match is over, and you had no seat in it.'
            : 'This table started without you, so you are watching.'}{' '}
          {playAgain}.
        </Notice>
      )}
      {hasLeft && (
        <Notice>
          You left this match{!end && ', and can only watch the rest'}. {playAgain}.
        </Notice>
      )}
      {dismissed && !hasLeft && <Notice>{sentence(dismissed)}</Notice>}
      {wasLate && !hasLeft && (
        <Notice>
          Your time ran out, so the default move was made for you.
          {!end && ' You still have your seat.'}
        </Notice>
      )}
      {others.length > 0 && (
        <Notice>
          <bdi>{listNames(others, MAX_NAMES_SHOWN)}</bdi> {others.length > 1 ? 'have' : 'has'} left.
          {!end && ' The match goes on, and nobody waits for them.'}
        </Notice>
      )}
    </>
  );
}
