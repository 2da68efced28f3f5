import { counted } from '@cairn/engine';
import type { Update } from '@cairn/protocol/gateway';
import { useEffect, type ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { entryOf } from '../games/catalogue';
import { gateway, useAction } from '../gateway';
import { Loading, Offline, Problem } from '../parts/states';
import { Title } from '../parts/title';
import { keep, recall, useHeld } from '../secrets';
import { Result } from './result';
import { Stage } from './stage';
import { Standing } from './standing';
import { useWatch } from './use-watch';

const LEAVE_WARNING = 'Leave this match? The others are told, and you cannot take your seat again.';

function standingIn({ seat, left }: Update): 'seated' | 'left' | undefined {
  if (seat === null) return undefined;
  return left?.includes(seat) ? 'left' : 'seated';
}

/** Shows a live match, from this browser's seat if it has one, and otherwise as a spectator. */
export default function MatchPage({ matchId }: { matchId: string }): ReactElement {
  const [ticket, key] = [useHeld('player')?.ticket, recall(`key:${matchId}`)];
  const { update, news, untilMs, dismissed, late, isOffline, refusal, move } = useWatch(
    matchId,
    ticket,
  );
  const [, navigate] = useLocation();
  const action = useAction(isOffline);
  const standing = update && standingIn(update);
  const isKnown = !!update;
  useEffect(
    () => void (isKnown && keep(`seat:${matchId}`, standing)),
    [matchId, isKnown, standing],
  );
  // On a phone, a player has often scrolled past the place where the result appears.
  const hasOwnResult = !!update?.end && standing === 'seated';
  useEffect(() => void (hasOwnResult && scrollTo(0, 0)), [hasOwnResult]);

  if (refusal)
    return (
      <>
        <Title text="This match cannot be shown" />
        <Problem error={refusal} />
        <Link href="/">Go to the games</Link>
      </>
    );
  if (!update) return isOffline ? <Offline /> : <Loading what="the match" />;
  const { game, seat, end, turns, view, overview, picture, workers, names = [] } = update;
  const { title, idle, isHosted } = entryOf(game);
  const isPlaying = !end && standing === 'seated';
  const ownSeat =
    isPlaying && seat !== null && !dismissed
      ? { update, untilMs, move, idle: idle?.(view, seat) ?? 'Waiting for the others' }
      : undefined;
  async function leave(): Promise<void> {
    await gateway.as(ticket).call('leaveMatch', { matchId });
    keep(`seat:${matchId}`, 'left');
    navigate('/');
  }

  return (
    <>
      <Title text={title}>
        <span className={`chip ${end ? '' : 'live'}`}>{end ? 'ended' : 'live'}</span>
        <span className="muted">{counted(turns, 'turn')}</span>
        {isPlaying && (
          <button onClick={() => confirm(LEAVE_WARNING) && action.run(leave)}>
            {action.isBusy ? 'Leaving…' : 'Leave'}
          </button>
        )}
        {!end && key && seat === null && (
          <button onClick={() => action.run(() => gateway.as(key).call('stop', { matchId }))}>
            Stop the match
          </button>
        )}
      </Title>
      {isOffline && !end && <Offline />}
      <Problem error={action.error} />
      <Stage
        game={game}
        scene={{ view, overview, names, seat, workers, picture }}
        news={news}
        ownSeat={ownSeat}
      >
        <Standing matchId={matchId} update={update} dismissed={dismissed} late={late} />
        {end && (
          <Result end={end} names={names}>
            <div className="row">
              <Link className="button primary" href={`/m/${matchId}/replay`}>
                {isHosted ? 'Replay it' : 'Replay and check it'}
              </Link>
              {standing === 'seated' && (
                <Link className="button" href={`/play/${game}`}>
                  Play again
                </Link>
              )}
            </div>
          </Result>
        )}
      </Stage>
    </>
  );
}
