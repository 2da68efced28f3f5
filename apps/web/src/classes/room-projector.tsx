import type { ReactElement } from 'react';
import { entryOf } from '../games/catalogue';
import { useAction } from '../gateway';
import { Result } from '../match/result';
import { Stage } from '../match/stage';
import { Offline, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { EndButton } from './end-button';
import { Invitation } from './invitation';
import type { ProjectorProps } from './projector-props';
import { Roster } from './roster';

/** The screen for an operator's game that has its own `classConfig`. Only its rules know whether a round is open. */
export function RoomProjector(props: ProjectorProps): ReactElement {
  const { matchId, host, update, news, invitation, isOffline } = props;
  const { game, view, overview, picture, end, names = [], left = [] } = update;
  const action = useAction(update.seq);
  const steer = (kind: 'open' | 'close' | 'end'): Promise<unknown> =>
    host.call('steerRound', { matchId, kind });
  return (
    <>
      <Title text={entryOf(game).title} />
      {isOffline && !end && <Offline />}
      <Stage game={game} scene={{ view, overview, picture, names, seat: null }} news={news}>
        {end ? (
          <Result end={end} names={names} />
        ) : (
          <section className="card">
            <div className="row">
              <button onClick={() => action.run(() => steer('open'))}>Open a round</button>
              <button onClick={() => action.run(() => steer('close'))}>Close the round</button>
              <EndButton choices={{ 'End it now': () => steer('end') }}>
                The class cannot be opened again.
              </EndButton>
              <Roster
                names={names.filter((_, seat) => !left.includes(seat))}
                remove={(name, reason) => host.call('removeStudent', { matchId, name, reason })}
              />
            </div>
            <Problem error={action.error} />
          </section>
        )}
        {invitation && !end && <Invitation {...invitation} />}
      </Stage>
    </>
  );
}
