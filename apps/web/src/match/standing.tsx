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
  late: number[] | undefined;
}

function Notice({ children }: { children: ReactNode }): ReactElement {
  return (
    <p className="notice warning" role="status">
      {children}
    </p>
  );
}

/** Tells the viewer why they cannot move, if they cannot, and who has left or been moved for. */
export function Standing({ matchId, update, dismissed, late = [] }: Props): ReactElement {
  const { game, seat, end, names = [], left = [] } = update;
  const isTable = useQuery('match', { matchId }).data?.kind === 'table';
  const hasLeft = seat !== null && left.includes(seat);
  const isSeated = seat !== null && !hasLeft;
  const othersAmong = (seats: number[]): string[] =>
    seats.filter((each) => each !== seat).map((each) => names[each]!);
  const leavers = othersAmong(left);
  const lateOthers = othersAmong(late.filter((each) => !left.includes(each)));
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
      {isSeated && late.includes(seat) && (
        <Notice>
          Your time ran out, so the default move was made for you.
          {!end && ' You still have your seat.'}
        </Notice>
      )}
      {isSeated && !end && lateOthers.length > 0 && (
        <Notice>
          <bdi>{listNames(lateOthers, MAX_NAMES_SHOWN)}</bdi> ran out of time, and got the default
          move.
        </Notice>
      )}
      {leavers.length > 0 && (
        <Notice>
          <bdi>{listNames(leavers, MAX_NAMES_SHOWN)}</bdi> {leavers.length > 1 ? 'have' : 'has'}{' '}
          left.
          {!end && ' The match goes on, and nobody waits for them.'}
        </Notice>
      )}
    </>
  );
}
