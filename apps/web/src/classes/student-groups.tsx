import type { Roster } from '@cairn/games/roster';
import type { Update } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { entryOf } from '../games/catalogue';
import { useHowTo } from '../games/use-how-to';
import { useWatch } from '../match/use-watch';
import { Offline } from '../parts/states';
import { Title } from '../parts/title';
import { ClassDate } from './class-date';
import { StudentMatch } from './student-match';

interface Props {
  matchId: string;
  ticket: string;
  /** The latest update of the class itself. */
  update: Update;
  isOffline: boolean;
}

/** A student's screen in a class that plays in groups. It goes to each round's match by itself. */
export function StudentGroups({ matchId, ticket, update, isOffline }: Props): ReactElement {
  const { game, round, isOpen, group } = update.view as unknown as Roster['view'];
  const howTo = useHowTo(game);
  const hasEnded = update.end !== undefined;
  return (
    <>
      <Title text={update.name ?? ''}>
        {group && (
          <span className="chip">
            Round {round}, group {group.number}
          </span>
        )}
      </Title>
      {isOffline && !hasEnded && <Offline />}
      {hasEnded && (
        <section className="card stack">
          <h2 role="status">The class has ended</h2>
          <ClassDate matchId={matchId} />
          <Link href="/j">Join another class</Link>
        </section>
      )}
      {group ? (
        <GroupMatch
          key={group.matchId}
          matchId={group.matchId}
          ticket={ticket}
          showsOffline={!isOffline}
          isLast={hasEnded}
        />
      ) : (
        !hasEnded && (
          <>
            <section className="card" role="status">
              <h2>Waiting for round {round + 1}</h2>
              <p>
                {isOpen && `Round ${round} began before you joined, so you play in the next one. `}
                Keep this page open. Your group’s match will appear here.
              </p>
            </section>
            <section className="card">
              <h2>{entryOf(game).title}</h2>
              <p>{howTo}</p>
            </section>
          </>
        )
      )}
    </>
  );
}

function GroupMatch({
  matchId,
  ticket,
  showsOffline,
  isLast,
}: Pick<Props, 'matchId' | 'ticket'> & { showsOffline: boolean; isLast: boolean }): ReactElement {
  const watched = useWatch(matchId, ticket);
  const end = watched.update?.end;
  return (
    <>
      {showsOffline && watched.isOffline && !end && <Offline />}
      <StudentMatch matchId={matchId} watched={watched}>
        {!isLast && <p>Keep this page open. If there is another round, it will start here.</p>}
      </StudentMatch>
    </>
  );
}
