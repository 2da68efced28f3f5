import { counted, sum } from '@cairn/engine';
import { formatTarget, MAX_PICK, type Tally } from '@cairn/games/two-thirds';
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
  const label = `Round ${tally.round}: how many picked each number from 0 to ${MAX_PICK}`;
  return (
    <figure className="number-line">
      {/* The labels are above the plot, where they cannot cover each other whatever was picked. */}
      <p className="legend">
        <span className="average">average {average.toFixed(2)}</span>
        <span className="target">target {formatTarget(tally)}</span>
        <span className="won">won with {winningPicks.join(' and ')}</span>
      </p>
      <div className="plot" role="img" aria-label={label}>
        <div className="marker average" style={at(average)} />
        <div className="marker target" style={at(target)} />
        {counts.map(([pick, players]) => (
          <div
            key={pick}
            className={`column ${winningPicks.includes(pick) ? 'won' : ''}`}
            style={{ ...at(pick), height: `${(90 * players) / most}%` }}
            title={`${pick}: picked by ${players}`}
          />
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
        {tallies.map(({ round, average, winningPicks }, at) => (
          <tr key={round}>
            <td>{round}</td>
            <td>
              <span className="length" style={{ width: `${(average ?? 0) * 0.5}%` }} />
              {average?.toFixed(2) ?? 'no picks'}
            </td>
            <td>{formatTarget(tallies[at]!)}</td>
            <td>{winningPicks.join(', ')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
