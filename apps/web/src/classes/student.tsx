import { ROSTER_NAME } from '@cairn/games/roster';
import type { TwoThirds } from '@cairn/games/two-thirds';
import { useCallback, type ReactElement } from 'react';
import { Link } from 'wouter';
import { StudentRounds } from '../games/two-thirds/student-rounds';
import { useWatch } from '../match/use-watch';
import { Loading, Offline, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { keep, useHeld } from '../secrets';
import { ClassDate } from './class-date';
import './classes.css';
import { CodeForm } from './code-form';
import './groups.css';
import { Join } from './join';
import { StudentGroups } from './student-groups';
import { StudentMatch } from './student-match';
import { ClassResult } from './winners';

interface Place {
  matchId: string;
  ticket: string;
}

/** A student's phone. */
export default function Student({ code: typed }: { code: string | undefined }): ReactElement {
  const code = typed?.toUpperCase();
  // The tabs of one phone share a place, so an older tab cannot join a second time.
  const place = useHeld(`class:${code}`);
  const settle = useCallback((next: Place | undefined) => keep(`class:${code}`, next), [code]);

  return (
    <div className="student stack">
      {place ? (
        <Seat {...place} onJoinAgain={() => settle(undefined)} />
      ) : code ? (
        <Join code={code} onJoined={settle} />
      ) : (
        <>
          <Title text="Join a class" />
          <CodeForm autoFocus />
        </>
      )}
    </div>
  );
}

function Seat({ matchId, ticket, onJoinAgain }: Place & { onJoinAgain(): void }): ReactElement {
  const watched = useWatch(matchId, ticket);
  const { update, untilMs, dismissed, isOffline, refusal, move } = watched;
  if (refusal?.refused === 'NO_SUCH_MATCH') {
    return (
      <>
        <Title text="This class has ended" />
        <p>Its result is no longer kept. To join another class, enter its code.</p>
        <CodeForm />
      </>
    );
  }
  if (refusal || dismissed) {
    return (
      <>
        <Title text="You are not in this class" />
        <Problem error={refusal ?? new Error(dismissed)} />
        <button onClick={onJoinAgain}>Join again</button>
      </>
    );
  }
  if (!update) return isOffline ? <Offline /> : <Loading what="the class" />;

  if (update.game === ROSTER_NAME)
    return <StudentGroups {...{ matchId, ticket, update, isOffline }} />;

  const { end, turn } = update;
  const name = update.name ?? '';
  if (update.game !== 'two-thirds') {
    return (
      <>
        <Title text={name} />
        {isOffline && !end && <Offline />}
        <StudentMatch matchId={matchId} watched={watched} />
      </>
    );
  }
  return (
    <>
      <Title text={name} />
      {isOffline && !end && <Offline />}
      {end && (
        <section className="card result stack">
          <div role="status">
            <p>
              The class has ended.
              {end.winners.includes(name) &&
                (end.winners.length > 1 ? ' You are one of the winners!' : ' You are the winner!')}
            </p>
            <ClassResult end={end} />
          </div>
          <ClassDate matchId={matchId} />
          <Link href="/j">Join another class</Link>
        </section>
      )}
      <StudentRounds
        view={update.view as unknown as TwoThirds['view']}
        hasEnded={end !== undefined}
        untilMs={untilMs}
        send={(pick) => move(turn!, { pick })}
      />
    </>
  );
}
