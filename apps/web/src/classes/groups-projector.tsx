import { counted, grouped } from '@cairn/engine';
import type { Roster as RosterTypes } from '@cairn/games/roster';
import { GROUPS_FILE } from '@cairn/protocol/gateway';
import { useEffect, type ReactElement } from 'react';
import { download } from '../download';
import { entryOf } from '../games/catalogue';
import { useAction, useQuery } from '../gateway';
import { Offline, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { ClassDate } from './class-date';
import { EndButton } from './end-button';
import { GroupCards, isUnfinished, Totals } from './group-cards';
import { Invitation } from './invitation';
import type { ProjectorProps } from './projector-props';
import { Roster } from './roster';
import { RoundButton } from './round-button';

const READ_EVERY_MS = 1000;
/** A group's result can be recorded just after the class's own. */
const READ_AFTER_END_EVERY_MS = 10_000;

/** The screen of a class that plays in groups. It shows no move, and no score of a group that is still playing. */
export function GroupsProjector(props: ProjectorProps): ReactElement {
  const { matchId, host, update, invitation, isOffline } = props;
  const { names = [], end } = update;
  const hasEnded = end !== undefined;
  const {
    game,
    groupSize,
    round,
    isOpen,
    playing = [],
  } = update.view as unknown as RosterTypes['view'];
  const { data, error, mutate } = useQuery(
    'groups',
    { matchId },
    hasEnded ? READ_AFTER_END_EVERY_MS : READ_EVERY_MS,
    host.secret,
  );
  useEffect(() => void mutate(), [mutate, round, isOpen, hasEnded]);
  const action = useAction(isOffline);

  const groups = data?.round === round ? data.groups : undefined;
  const unfinished = groups?.filter(isUnfinished).length;
  const isPlaying = isOpen && !end && unfinished !== 0;
  const steer = (kind: 'open' | 'close' | 'end'): Promise<unknown> =>
    host.call('steerRound', { matchId, kind });
  const warning = `${unfinished ? counted(unfinished, 'group') : 'Every group'} will be stopped, with the scores as they stand.`;
  const stage = round === 0 ? 'Join with your phone' : `Round ${round}`;

  return (
    <div className="projector in-groups">
      <Title text={end ? 'The class has ended' : stage}>
        <span className="muted">
          {entryOf(game).title}, in groups of {groupSize}
        </span>
        {end && <ClassDate matchId={matchId} />}
      </Title>
      {(isOffline || error?.isRetryable) && !end && <Offline />}
      <div className="stage">
        <div className="stack">
          <section className="card">
            <p className="count" role="status">
              {round === 0 ? (
                <>
                  <b>{grouped(playing.length)}</b> {playing.length === 1 ? 'has' : 'have'} joined
                </>
              ) : !groups ? (
                'Reading the groups…'
              ) : isPlaying ? (
                <>
                  <b>{grouped(groups.length - unfinished!)}</b> of {counted(groups.length, 'group')}{' '}
                  finished
                </>
              ) : (
                <>
                  Round <b>{round}</b> is over
                </>
              )}
            </p>
            {round === 0 && !end && (
              <p>
                Each round deals everybody into new groups at random. Bots take the empty seats.
              </p>
            )}
            <div className="row">
              {!end && (
                <>
                  <RoundButton
                    label={isPlaying ? `End round ${round} now` : `Start round ${round + 1}`}
                    warning={isPlaying ? `${warning} End the round?` : undefined}
                    send={() => steer(isPlaying ? 'close' : 'open')}
                  />
                  <EndButton choices={{ 'End it now': () => steer('end') }}>
                    {isPlaying && warning} The class cannot be opened again.
                  </EndButton>
                  <Roster
                    names={playing.map((seat) => names[seat]!)}
                    remove={(name, reason) => host.call('removeStudent', { matchId, name, reason })}
                  />
                </>
              )}
              {round > 0 && (
                <button
                  className={end ? 'primary' : undefined}
                  onClick={() => action.run(() => download(host, matchId, GROUPS_FILE))}
                >
                  Download the CSV
                </button>
              )}
              <Problem error={action.error ?? (error?.isRetryable ? undefined : error)} />
              {data?.problem && <Problem error={new Error(data.problem)} />}
            </div>
          </section>
          {invitation && !end && round === 0 && <Invitation {...invitation} />}
          {groups && round > 0 && <GroupCards groups={groups} />}
        </div>
        {round > 0 && (
          <div className="stack">
            {invitation && !end && <Invitation {...invitation} />}
            <Totals totals={data?.totals ?? []} />
          </div>
        )}
      </div>
    </div>
  );
}
