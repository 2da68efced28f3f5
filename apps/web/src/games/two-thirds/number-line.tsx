import { counted, sum } from '@cairn/engine';
import { MAX_PICK, type Tally } from '@cairn/games/two-thirds';
import type { ReactElement } from 'react';
import './two-thirds.css';

const TICKS = [0, 20, 40, 60, 80, 100];
const at = (number: number): { left: string } => ({ left: `${(100 * number) / MAX_PICK}%` });

/** A closed round: a column for each number that was picked, the average, and the target. */
export function NumberLine({ tally, own }: { tally: Tally; own?: number | null }): ReactElement {
  const { counts, average, target, winningPicks } = tally;
  if (average === null || target === null)
    return <p className="state">Nobody picked in round {tally.round}.</p>;
  const heights = counts.map(([, players]) => players);
  const most = Math.max(2, ...heights);
  const label = `Round ${tally.round}: the average is ${average.toFixed(2)}, the target is ${target.toFixed(2)}, and ${winningPicks.join(' and ')} won`;
  return (
    <figure className="number-line">
      <div className="plot" role="img" aria-label={label}>
        <div className={`marker average ${average > 70 ? 'flipped' : ''}`} style={at(average)}>
          <span>average {average.toFixed(1)}</span>
        </div>
        <div className={`marker target ${target > 55 ? 'flipped' : ''}`} style={at(target)}>
          <span>target {target.toFixed(1)}</span>
        </div>
        {counts.map(([pick, players]) => (
          <div
            key={pick}
            className={`column ${winningPicks.includes(pick) ? 'won' : ''}`}
            style={{ ...at(pick), height: `${(62 * players) / most}%` }}
            title={`${pick}: picked by ${players}`}
          >
            {winningPicks.includes(pick) && <span>{pick}</span>}
          </div>
        ))}
        {TICKS.map((tick) => (
          <span className="tick" key={tick} style={at(tick)}>
            {tick}
          </span>
        ))}
        {typeof own === 'number' && (
          <span className={`own ${own > 70 ? 'flipped' : ''}`} style={at(own)}>
            {own > 70 ? 'you ▲' : '▲ you'}
          </span>
        )}
      </div>
      <figcaption>
        {counted(sum(heights), 'pick')}, and {Math.max(...heights)} in the tallest column.
        {tally.zeroRuleApplied &&
          ' The zero rule applied: between two players, 0 loses to any other number.'}
      </figcaption>
    </figure>
  );
}

/** How the average has moved from round to round. */
export function Averages({ tallies }: { tallies: readonly Tally[] }): ReactElement {
  return (
    <table className="averages">
      <caption>From round to round</caption>
      <thead>
        <tr>
          <th>Round</th>
          <th>Average</th>
          <th>Target</th>
          <th>Won with</th>
        </tr>
      </thead>
      <tbody>
        {tallies.map(({ round, average, target, winningPicks }) => (
          <tr key={round}>
            <td>{round}</td>
            <td>
              <span className="length" style={{ width: `${(average ?? 0) * 0.7}%` }} />
              {average?.toFixed(1) ?? 'no picks'}
            </td>
            <td>{target?.toFixed(1)}</td>
            <td>{winningPicks.join(', ')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
