import type { ReactElement } from 'react';
import { Link, Redirect, useSearchParams } from 'wouter';
import { entryOf } from '../games/catalogue';
import { useQuery } from '../gateway';
import { Pending } from '../parts/states';
import { Title } from '../parts/title';
import { useHeld } from '../secrets';
import { Lobby } from './lobby';
import { tablePath } from './table-path';

const READ_EVERY_MS = 1000;

/** A table that is waiting for its players. Its address is the invitation, and later leads to its match. */
export default function TablePage(): ReactElement {
  const [params] = useSearchParams();
  const [name, matchId] = [params.get('name') ?? '', params.get('match')];
  // Reading the table with a ticket tells the others that this player is present.
  const query = useQuery('table', { name }, READ_EVERY_MS, useHeld('player')?.ticket);
  const { data: table, error } = query;
  const isReplaced = !!table && !!matchId && table.matchId !== matchId;
  if (error?.refused === 'NO_SUCH_TABLE' || isReplaced)
    return <Gone name={name} matchId={matchId} />;
  if (table?.status === 'running') return <Redirect replace to={`/m/${table.matchId}`} />;
  // What is shown during the first read may be remembered from an earlier table of this name.
  if (table && !matchId && !query.isValidating) return <Redirect replace to={tablePath(table)} />;
  return (
    <>
      <Title text={`Table ${name}`}>
        {table && <span className="chip">{entryOf(table.game).title}</span>}
      </Title>
      <Pending query={query} what="the table" />
      {table && <Lobby table={table} reread={query.mutate} />}
    </>
  );
}

/** A table is removed when its match ends, and also when it is closed before the start. */
function Gone({ name, matchId }: { name: string; matchId: string | null }): ReactElement {
  const match = useQuery('match', { matchId: matchId ?? 'none' });
  if (match.data) return <Redirect replace to={`/m/${matchId}`} />;
  return (
    <>
      <Title text={`Table ${name}`} />
      {!match.error || match.error.isRetryable ? (
        <Pending query={match} what="the table" />
      ) : (
        <p className="notice warning" role="status">
          This table is not open. Its players may have left before the start, or its match may be
          over. Ask for a new invitation, or <Link href="/">open a table of your own</Link>.
        </p>
      )}
    </>
  );
}
