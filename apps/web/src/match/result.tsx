import { listNames } from '@cairn/engine';
import type { Update } from '@cairn/protocol/gateway';
import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'wouter';
import { Downloads } from './downloads';

type Ending = Omit<NonNullable<Update['end']>, 'scores'> & { scores?: readonly number[] };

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
  const { status, winners, scores, text } = end;
  const wasPlayedOut = status === 'won' || status === 'draw';
  const { matchId } = useParams<{ matchId?: string }>();
  const headline =
    status === 'won'
      ? `${listNames(winners, MAX_WINNERS_NAMED)} ${winners.length > 1 ? 'share the win' : 'has won'}`
      : HEADLINES[status];
  // A game's summary often starts with the same words as the headline.
  const summary = text
    .split('\n')
    .filter((line) => line !== headline)
    .join('\n');
  return (
    <>
      <section className="card result" role="status">
        <h2>{headline}</h2>
        {scores && wasPlayedOut ? (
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
