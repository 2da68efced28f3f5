import { counted, listNames } from '@cairn/engine';
import { MAX_MATCH_IDS, type MatchSummary } from '@cairn/protocol/gateway';
import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import { entryOf } from '../games/catalogue';
import { useQuery } from '../gateway';
import { Empty, Loading } from '../parts/states';
import { ownMatchIds, recall } from '../secrets';
import { tablePath } from './table-path';
import './match-lists.css';

const READ_EVERY_MS = 3000;
const PAGE_SIZE = 10;
const NAMES_SHOWN = 4;

const LISTS = {
  live: { title: 'Live matches', empty: 'Nothing is being played. Start a demo above.' },
  finished: { title: 'Finished matches', empty: 'None has ended yet.' },
};

/** A match's id ends with its time of creation and a random part. */
const timeIn = (matchId: string): string => matchId.split('-').slice(-3).join();

/** The latest matches in which this browser has a seat or an owner key, newest first. */
function useOwnMatches(): MatchSummary[] {
  const ids = ownMatchIds()
    .sort((one, other) => timeIn(other).localeCompare(timeIn(one)))
    .slice(0, MAX_MATCH_IDS);
  return useQuery('matches', { ids: ids.join() || 'none' }, READ_EVERY_MS).data?.matches ?? [];
}

/** The visitor's open tables and running matches. It shows nothing if there are none. */
export function OwnSeats(): ReactElement | null {
  const tables = (useQuery('tables', {}, READ_EVERY_MS).data?.tables ?? []).filter(
    ({ status, matchId }) => status === 'open' && recall(`seat:${matchId}`),
  );
  const matches = useOwnMatches().filter(
    ({ status, matchId }) => status === 'running' && recall(`seat:${matchId}`) !== 'left',
  );
  if (tables.length + matches.length === 0) return null;
  return (
    <section className="card yours" aria-label="Yours, in progress">
      <h2>Yours, in progress</h2>
      <ul className="rows">
        {tables.map((table) => (
          <li key={table.matchId}>
            <span>
              <Link href={tablePath(table)}>
                Table <bdi>{table.name}</bdi>
              </Link>{' '}
              <span className="chip mark">your seat</span>
            </span>
            <small>{entryOf(table.game).title}, not started</small>
          </li>
        ))}
        {matches.map((match) => (
          <MatchRow key={match.matchId} {...match} />
        ))}
      </ul>
    </section>
  );
}

export function OwnFinishedMatches(): ReactElement | null {
  const matches = useOwnMatches().filter(({ status }) => status !== 'running');
  const [skips, setSkips] = useState([0]);
  const [from, to] = [skips.at(-1)!, skips.at(-1)! + PAGE_SIZE];
  if (matches.length === 0) return null;
  return (
    <MatchList
      title="Your finished matches"
      matches={matches.slice(from, to)}
      paging={{ skips, setSkips, older: to < matches.length ? to : undefined }}
    />
  );
}

export function AllMatches({ only }: { only: keyof typeof LISTS }): ReactElement {
  const [skips, setSkips] = useState([0]);
  const { data } = useQuery(
    'matches',
    { only, latest: PAGE_SIZE, skip: skips.at(-1) },
    READ_EVERY_MS,
  );
  return (
    <MatchList
      {...LISTS[only]}
      matches={data?.matches.toReversed()}
      paging={{ skips, setSkips, older: data?.older }}
    />
  );
}

interface ListProps {
  title: string;
  empty?: string;
  matches: MatchSummary[] | undefined;
  /** `skips` has the start of each page up to the one shown, and `older` the start of the next. */
  paging: { skips: number[]; setSkips(skips: number[]): void; older: number | undefined };
}

function MatchList({ title, empty, matches, paging }: ListProps): ReactElement {
  const { skips, setSkips, older } = paging;
  const isFirst = skips.length === 1;
  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      {!matches && <Loading what="matches" />}
      {matches?.length === 0 && older === undefined && (
        <Empty>{isFirst ? empty : 'There are no older ones.'}</Empty>
      )}
      <ul className="rows">
        {matches?.map((match) => (
          <MatchRow key={match.matchId} {...match} />
        ))}
      </ul>
      <div className="row pages">
        {!isFirst && <button onClick={() => setSkips(skips.slice(0, -1))}>Newer</button>}
        {older !== undefined && <button onClick={() => setSkips([...skips, older])}>Older</button>}
      </div>
    </section>
  );
}

function ownershipOf({ matchId, kind }: MatchSummary): string | undefined {
  const seat = recall(`seat:${matchId}`);
  if (seat) return seat === 'left' ? 'you left' : 'your seat';
  return recall(`key:${matchId}`) && (kind === 'class' ? 'your class' : 'yours');
}

function playersOf({ kind, names, seats }: MatchSummary): string | undefined {
  if (kind === 'class') return undefined;
  if (!names) return counted(seats, 'player');
  // The summary has only the first names, and the rest are only counted.
  return listNames(
    Array.from({ length: seats }, (_, seat) => names[seat] ?? ''),
    NAMES_SHOWN,
  );
}

function MatchRow(match: MatchSummary): ReactElement {
  const { matchId, game, kind, status, turns, createdAtMs } = match;
  const ownership = ownershipOf(match);
  return (
    <li>
      <span>
        <Link href={kind === 'class' ? `/teach/${matchId}` : `/m/${matchId}`}>
          {entryOf(game).title}
        </Link>{' '}
        {ownership && <span className="chip mark">{ownership}</span>}
      </span>
      <small>
        {new Date(createdAtMs).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })},{' '}
        {counted(turns, 'turn')}
        {status !== 'running' && `, ${status}`}
      </small>
      <small className="players">
        <bdi>{playersOf(match)}</bdi>
      </small>
    </li>
  );
}
