import type { Update } from '@cairn/protocol/gateway';
import type { ReactElement, ReactNode } from 'react';

type Ending = Omit<NonNullable<Update['end']>, 'scores'> & { scores?: readonly number[] };

const HEADLINES = {
  draw: 'It is a draw',
  ended: 'The match is over',
  limit: 'The match reached its turn limit',
  abandoned: 'The match was abandoned',
  stopped: 'The match was stopped',
  failed: 'The match failed',
};

/** The result of a match. A game with scores gets a ranking, and any other game gets its own summary. */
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
  return (
    <section className="card result" role="status">
      <h2>
        {status === 'won'
          ? `${winners.join(' and ')} ${winners.length > 1 ? 'share the win' : 'has won'}`
          : HEADLINES[status]}
      </h2>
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
        <pre>{text}</pre>
      )}
      {children}
    </section>
  );
}
