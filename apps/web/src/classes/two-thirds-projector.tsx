import { counted, grouped } from '@cairn/engine';
import type { TwoThirds } from '@cairn/games/two-thirds';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { download } from '../download';
import { Averages, NumberLine } from '../games/two-thirds/number-line';
import { Unscored } from '../games/two-thirds/unscored';
import { useAction } from '../gateway';
import { Countdown } from '../parts/countdown';
import { Offline, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { ClassDate } from './class-date';
import { EndButton } from './end-button';
import { Invitation } from './invitation';
import type { ProjectorProps } from './projector-props';
import { Roster } from './roster';
import { RoundButton } from './round-button';
import { ClassResult, Winners } from './winners';

/** The host's screen for Two Thirds. It never shows who picked what, nor any pick before its round has closed. */
export function TwoThirdsProjector(props: ProjectorProps): ReactElement {
  const { matchId, host, update, untilMs, invitation, isOffline } = props;
  const action = useAction(isOffline);
  const { names = [], end } = update;
  const view = update.view as unknown as TwoThirds['view'];
  const { round, rounds, open, picked = 0, tallies, autoClose } = view;
  const { playing, lastWinners } = view.table!;
  const last = tallies.at(-1);
  const present = new Set(playing);
  const winners = lastWinners.filter((seat) => present.has(seat)).map((seat) => names[seat]!);
  const steer = (kind: 'open' | 'close' | 'end'): Promise<unknown> =>
    host.call('steerRound', { matchId, kind });
  const finish = (): Promise<unknown> => steer('end');
  const stage = round === 0 ? 'Join with your phone' : `Round ${round} of ${rounds}`;

  return (
    <div className="projector">
      <Title text={end ? 'The class has ended' : stage}>
        {!end && round > 0 && (
          <span className={`chip ${open ? 'live' : ''}`}>{open ? 'open' : 'closed'}</span>
        )}
        {!end && untilMs !== undefined && <Countdown untilMs={untilMs} />}
        {end && <ClassDate matchId={matchId} />}
      </Title>
      {isOffline && !end && <Offline />}
      <div className="stage">
        <div className="stack">
          {end ? (
            <section className="card result">
              <div role="status">
                <ClassResult end={end} />
                <Unscored view={view} />
              </div>
              <div className="row">
                <button
                  className="primary"
                  onClick={() => action.run(() => download(host, matchId, 'picks.csv'))}
                >
                  Download all picks (CSV)
                </button>
                <Link className="button" href={`/m/${matchId}/replay`}>
                  Replay and check it
                </Link>
              </div>
              <Problem error={action.error} />
            </section>
          ) : (
            <section className="card">
              <p className="count" role="status">
                {open ? (
                  <>
                    <b>{grouped(picked)}</b> of {grouped(playing.length)} have picked
                  </>
                ) : (
                  <>
                    <b>{grouped(playing.length)}</b> {playing.length === 1 ? 'has' : 'have'} joined
                  </>
                )}
              </p>
              {(open || round === 0) && (
                <p>
                  Pick a whole number from 0 to 100. The nearest to two thirds of the average wins.
                  {autoClose && ' A round closes by itself once everybody has picked.'}
                </p>
              )}
              <div className="row">
                <RoundButton
                  label={open ? `Close round ${round}` : `Open round ${round + 1}`}
                  warning={
                    open && picked === 0
                      ? 'Nobody has picked. Close the round all the same?'
                      : undefined
                  }
                  send={() => steer(open ? 'close' : 'open')}
                />
                {open && picked > 0 ? (
                  <EndButton
                    choices={{
                      [`Score round ${round}, and end`]: () => steer('close').then(finish),
                      [`Discard round ${round}, and end`]: finish,
                    }}
                  >
                    Round {round} is still open, and has {counted(picked, 'pick')}.
                  </EndButton>
                ) : (
                  <EndButton choices={{ 'End it now': finish }}>
                    The rounds that have closed decide who wins. The class cannot be opened again.
                  </EndButton>
                )}
                <Roster
                  names={playing.map((seat) => names[seat]!)}
                  remove={(name, reason) => host.call('removeStudent', { matchId, name, reason })}
                />
              </div>
            </section>
          )}
          {invitation && !end && !last && <Invitation {...invitation} />}
          {last && (
            <section className="card last-round">
              {winners.length > 0 ? (
                <Winners lead={`Round ${last.round}: won by`} names={winners} />
              ) : (
                <h2>
                  Round {last.round}
                  {lastWinners.length > 0 && ': whoever won it is no longer in the class'}
                </h2>
              )}
              <NumberLine tally={last} />
            </section>
          )}
        </div>
        {last && (
          <div className="stack">
            {invitation && !end && <Invitation {...invitation} />}
            <section className="card history" tabIndex={0} aria-label="From round to round">
              <Averages tallies={tallies} />
            </section>
          </div>
        )}
      </div>
    </div>
  );
}
