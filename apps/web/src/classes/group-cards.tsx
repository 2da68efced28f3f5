import { counted, listNames } from '@cairn/engine';
import type { GroupProgress, OutputOf } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';

/** How many columns of cards, and how many lines of text, fit on a projector of 1280 by 720 pixels. */
const SIZES = [
  { name: 'large', columns: 4, lines: 16 },
  { name: 'small', columns: 5, lines: 20 },
];
/** A card's heading and margins take this many lines. */
const EXTRA_LINES = 2;

const formatScore = (score: number): string =>
  score.toLocaleString('en', { maximumFractionDigits: 2 });

export const isUnfinished = ({ status }: GroupProgress): boolean =>
  status === 'running' || status === 'missing';

function Status({ status, turns }: GroupProgress): ReactElement {
  if (status === 'running') return <span className="chip live">{counted(turns, 'turn')}</span>;
  if (status === 'missing') return <span className="chip">not started</span>;
  if (status === 'failed' || status === 'stopped')
    return <span className="chip bad">{status}</span>;
  return <span className="chip">finished</span>;
}

/** A card for each group: whom it is waiting for, and then its scores. */
export function GroupCards({ groups }: { groups: GroupProgress[] }): ReactElement {
  const cardLines = (groups[0]?.players.length ?? 0) + EXTRA_LINES;
  const size = SIZES.find(
    ({ columns, lines }) => Math.ceil(groups.length / columns) * cardLines <= lines,
  );
  // With no room for a line for each player, a card has one line in all.
  const isBrief = !size;
  // If the cards do not all fit, the groups that are still playing must be in view.
  const inOrder = isBrief
    ? groups.toSorted((one, other) => +isUnfinished(other) - +isUnfinished(one))
    : groups;
  return (
    <ul className={`groups ${size?.name ?? 'small'}`} tabIndex={0} aria-label="Groups">
      {inOrder.map((group) => (
        <li key={group.matchId} className="card">
          <div className="line">
            <h2>Group {group.number}</h2>
            <Status {...group} />
          </div>
          {isBrief ? <BriefLine {...group} /> : <PlayerLines {...group} />}
        </li>
      ))}
    </ul>
  );
}

function PlayerLines({ players }: GroupProgress): ReactElement[] {
  return players.map(({ name, isBot, isToMove, score }, seat) => (
    <div key={seat} className="line">
      <bdi className={isBot ? 'muted' : undefined}>{name}</bdi>
      {isToMove && <span className="to-move">to move</span>}
      {score !== undefined && <b>{formatScore(score)}</b>}
    </div>
  ));
}

/** Names those who are to move, or else gives the scores in the order of the seats. */
function BriefLine({ players }: GroupProgress): ReactElement {
  const awaited = players.filter(({ isToMove }) => isToMove).map(({ name }) => name);
  const scores = players.flatMap(({ score }) => (score === undefined ? [] : formatScore(score)));
  return (
    <div className="line">
      <bdi className={awaited.length > 0 ? 'to-move' : undefined}>
        {awaited.length > 0 ? listNames(awaited) : scores.join(' · ')}
      </bdi>
    </div>
  );
}

/** The students, ranked by their scores over all rounds. */
export function Totals({ totals }: Pick<OutputOf<'groups'>, 'totals'>): ReactElement {
  return (
    <section className="card totals" tabIndex={0} aria-label="Total scores">
      <h2>Total scores</h2>
      {totals.length === 0 && <p className="muted">They appear as the groups finish.</p>}
      <ol>
        {totals.map(({ name, score }) => (
          <li key={name} className="line">
            <bdi>{name}</bdi>
            <b>{formatScore(score)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}
