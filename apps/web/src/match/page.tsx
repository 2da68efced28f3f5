import { counted } from '@cairn/engine';
import type { Update } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { download } from '../download';
import { entryOf } from '../games/catalogue';
import { gateway, useAction } from '../gateway';
import { Loading, Offline, Problem, sentence } from '../parts/states';
import { Title } from '../parts/title';
import { recall } from '../secrets';
import { Result } from './result';
import { Stage } from './stage';
import { useWatch } from './use-watch';
import { YourMove } from './your-move';

/** Shows a live match, from this browser's seat if it has one, and otherwise as a spectator. */
export default function MatchPage({ matchId }: { matchId: string }): ReactElement {
  const [ticket, key] = [recall('player')?.ticket, recall(`key:${matchId}`)];
  const { update, news, untilMs, dismissed, isOffline, refusal, move } = useWatch(matchId, ticket);
  const [, navigate] = useLocation();
  const action = useAction(isOffline);

  if (refusal)
    return (
      <>
        <Title text="This match cannot be shown" />
        <Problem error={refusal} />
        <Link href="/">Go to the games</Link>
      </>
    );
  if (!update) return isOffline ? <Offline /> : <Loading what="the match" />;
  const { game, seat, end, turns, view, overview, workers, names = [] } = update;
  const { title, idle } = entryOf(game);
  const leave = (): Promise<void> =>
    gateway
      .as(ticket)
      .call('leaveMatch', { matchId })
      .then(() => navigate('/'));

  return (
    <>
      <Title text={title}>
        <span className={`chip ${end ? '' : 'live'}`}>{end ? 'ended' : 'live'}</span>
        <span className="muted">{counted(turns, 'turn')}</span>
        {!end && seat !== null && (
          <button onClick={() => confirm('Give up your seat?') && action.run(leave)}>Leave</button>
        )}
        {!end && key && seat === null && (
          <button onClick={() => action.run(() => gateway.as(key).call('stop', { matchId }))}>
            Stop the match
          </button>
        )}
      </Title>
      {isOffline && !end && <Offline />}
      <Problem error={action.error} />
      <Stage game={game} scene={{ view, overview, names, seat, workers }} news={news}>
        {dismissed && (
          <p className="notice warning" role="alert">
            {sentence(dismissed)}
          </p>
        )}
        {end && (
          <Result end={end} names={names}>
            <div className="row">
              <Link className="button primary" href={`/m/${matchId}/replay`}>
                Replay and check it
              </Link>
              <button onClick={() => action.run(() => download(gateway, matchId, 'match.jsonl'))}>
                Download the record
              </button>
            </div>
          </Result>
        )}
        {!end && seat !== null && !dismissed && (
          <YourMove
            update={update}
            untilMs={untilMs}
            move={move}
            idle={idle?.(view, seat) ?? 'Waiting for the others'}
          />
        )}
      </Stage>
    </>
  );
}
