import { listNames, type Ending } from '@cairn/engine';
import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'wouter';
import { sentence } from '../parts/states';
import { Downloads } from './downloads';

const MAX_WINNERS_NAMED = 10;

const HEADLINES = {
  draw: 'It is a draw',
  ended: 'The match is over',
  limit: 'The match reached its turn limit',
  abandoned: 'The match was abandoned',
  stopped: 'The match was stopped',
  failed: 'The match failed',
};

/**
 * The result of a match. A game with scores gets a ranking, and any other game gets its own summary.
 * If the screen's address names a match on the server, its files are offered too.
 */
export function Result({
  end,
  names,
  children,
}: {
  end: Ending;
  names: readonly string[];
  children?: ReactNode;
}): ReactElement {
  const { status, winners, scores, text, reason } = end;
  const wasPlayedOut = status === 'won' || status === 'draw';
  const { matchId } = useParams<{ matchId?: string }>();
  const headline =
    status === 'won'
      ? `${listNames(winners, MAX_WINNERS_NAMED)} ${winners.length > 1 ? 'share the win' : 'has won'}`
      : HEADLINES[status];
  // A game's summary often starts by saying what the headline says.
  const repeats = [headline, `won by ${listNames(winners)}`, 'a draw'];
  const summary = text
    .split('\n')
    .filter((line) => !repeats.includes(line))
    .join('\n');
  return (
    <>
      <section className="card result" role="status">
        <h2>{headline}</h2>
        {status === 'failed' && reason ? (
          <p>{sentence(reason)} Nobody wins, and the moves until then are kept.</p>
        ) : scores && wasPlayedOut ? (
          <ul aria-label="Scores">
            {[...scores.entries()]
              .sort(([, one], [, other]) => other - one)
              .map(([seat, score]) => (
                <li key={seat}>
                  <bdi>{names[seat]}</bdi> scores {score}
                </li>
              ))}
          </ul>
        ) : (
          summary && <pre>{summary}</pre>
        )}
        {children}
      </section>
      {matchId && <Downloads matchId={matchId} />}
    </>
  );
}
