import { counted } from '@cairn/engine';
import type { TwoThirds } from '@cairn/games/two-thirds';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { download } from '../download';
import { Averages, NumberLine } from '../games/two-thirds/number-line';
import { gateway, useAction, useQuery } from '../gateway';
import { useWatch } from '../match/use-watch';
import { Countdown } from '../parts/countdown';
import { Loading, Offline, Problem, sentence } from '../parts/states';
import { Title } from '../parts/title';
import { recall } from '../secrets';
import './classes.css';
import { Invitation } from './invitation';
import { RoundButton } from './round-button';

const MAX_WINNERS_SHOWN = 20;

/** The host's screen. It never shows who picked what, nor any pick before its round has closed. */
export default function Projector({ matchId }: { matchId: string }): ReactElement {
  const key = recall(`key:${matchId}`);
  const host = gateway.as(key);
  const { update, untilMs, isOffline, refusal } = useWatch(matchId, key);
  const invitation = useQuery('classOf', { matchId }, 0, key).data;
  const action = useAction(isOffline);

  if (refusal) {
    const error =
      refusal.refused === 'NOT_OWNER'
        ? new Error('only the browser that opened this class has its key')
        : refusal;
    return (
      <>
        <Title text="This class cannot be shown" />
        <Problem error={error} />
      </>
    );
  }
  if (!update) return isOffline ? <Offline /> : <Loading what="the class" />;

  const { names = [], end } = update;
  const { round, rounds, open, picked, tallies, table } =
    update.view as unknown as TwoThirds['view'];
  const { playing, lastWinners } = table!;
  const last = tallies.at(-1);
  const winners = lastWinners.filter((seat) => playing.includes(seat)).map((seat) => names[seat]);

  return (
    <div className="projector">
      <Title
        text={
          end
            ? 'The class has ended'
            : round === 0
              ? 'Join with your phone'
              : `Round ${round} of ${rounds}`
        }
      >
        {untilMs !== undefined && <Countdown untilMs={untilMs} />}
      </Title>
      {isOffline && !end && <Offline />}
      <div className="stage">
        <div className="stack">
          <section className="card">
            {end ? (
              <p className="count" role="status">
                {end.status === 'won' ? end.text : sentence(end.text)}
              </p>
            ) : (
              <p className="count" role="status">
                {open ? (
                  <>
                    <b>{picked}</b> of {playing.length} have picked
                  </>
                ) : (
                  <>
                    <b>{playing.length}</b> {playing.length === 1 ? 'has' : 'have'} joined
                  </>
                )}
              </p>
            )}
            {(open || round === 0) && !end && (
              <p>
                Pick a whole number from 0 to 100. The nearest to two thirds of the average wins.
              </p>
            )}
            <div className="row">
              {!end && (
                <RoundButton
                  round={round}
                  isOpen={open}
                  picked={picked}
                  steer={(kind) => action.run(() => host.call('steerRound', { matchId, kind }))}
                />
              )}
              {!end && (
                <button
                  onClick={() =>
                    confirm('End the class now? The closed rounds are kept.') &&
                    action.run(() => host.call('stop', { matchId }))
                  }
                >
                  End the class
                </button>
              )}
              {end && (
                <>
                  <button
                    className="primary"
                    onClick={() => action.run(() => download(host, matchId, 'picks.csv'))}
                  >
                    Download all picks (CSV)
                  </button>
                  <Link className="button" href={`/m/${matchId}/replay`}>
                    Replay and check it
                  </Link>
                </>
              )}
            </div>
            <Problem error={action.error} />
          </section>
          {invitation && !end && round === 0 && <Invitation {...invitation} />}
          {last && (
            <section className="card">
              <h2>
                Round {last.round}
                {winners.length > 0 && `: won by ${winners.slice(0, MAX_WINNERS_SHOWN).join(', ')}`}
                {winners.length > MAX_WINNERS_SHOWN &&
                  ` and ${winners.length - MAX_WINNERS_SHOWN} more`}
              </h2>
              <NumberLine tally={last} />
            </section>
          )}
        </div>
        <div className="stack">
          {invitation && !end && round > 0 && <Invitation {...invitation} />}
          {last && (
            <div className="card">
              <Averages tallies={tallies} />
            </div>
          )}
          {!end && playing.length > 0 && (
            <details className="card roster">
              <summary>{counted(playing.length, 'name')}</summary>
              <ul className="rows">
                {playing
                  .map((seat) => names[seat]!)
                  .map((name) => (
                    <li key={name}>
                      <bdi>{name}</bdi>
                      <button
                        aria-label={`Remove ${name}`}
                        onClick={() =>
                          confirm(`Remove ${name}? That name cannot join again.`) &&
                          action.run(() => host.call('removeStudent', { matchId, name }))
                        }
                      >
                        Remove
                      </button>
                    </li>
                  ))}
              </ul>
            </details>
          )}
        </div>
      </div>
    </div>
  );
}
