import type { Table } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { Link, Redirect, useLocation, useSearchParams } from 'wouter';
import { entryOf } from '../games/catalogue';
import { gateway, useAction, useQuery } from '../gateway';
import { WithNickname, type Player } from '../parts/nickname';
import { Pending, Problem } from '../parts/states';
import { Title } from '../parts/title';

const READ_EVERY_MS = 1000;

/** A table that is waiting for its players. Its address is the invitation. */
export default function TablePage(): ReactElement {
  const name = useSearchParams()[0].get('name') ?? '';
  const query = useQuery('table', { name }, READ_EVERY_MS);
  const { data: table, error } = query;
  const isGone = error?.refused === 'NO_SUCH_TABLE';
  if (table?.status === 'running' && !isGone)
    return <Redirect replace to={`/m/${table.matchId}`} />;
  return (
    <>
      <Title text={`Table ${name}`}>
        {table && <span className="chip">{entryOf(table.game).title}</span>}
      </Title>
      <Pending query={query} what="the table" />
      {isGone && <Link href="/">Go to the games</Link>}
      {table && !isGone && (
        <WithNickname>
          {(player) => <Lobby table={table} player={player} reread={query.mutate} />}
        </WithNickname>
      )}
    </>
  );
}

function Lobby({
  table,
  player,
  reread,
}: {
  table: Table;
  player: Player;
  reread(): Promise<unknown>;
}): ReactElement {
  const { name, players, seats, creator } = table;
  const [, navigate] = useLocation();
  const action = useAction();
  const client = gateway.as(player.ticket);
  const own = players.find((each) => each.name === player.name);
  const ask = (operation: 'joinTable' | 'ready' | 'addBot' | 'startTable') => () =>
    action.run(() => client.call(operation, { name }).then(() => reread()));

  return (
    <section className="card narrow form">
      <h2>
        {players.length} of {seats} seats are taken
      </h2>
      <ul className="rows">
        {players.map((each) => (
          <li key={each.name}>
            <span>
              <bdi>{each.name}</bdi>
              {each === own && ' (you)'}
            </span>
            <span className={`chip ${each.ready ? 'live' : ''}`}>
              {each.ready ? 'ready' : 'not ready'}
            </span>
          </li>
        ))}
      </ul>
      <p className="muted">
        It starts when at least two are seated and all are ready. Friends join at this page’s
        address: <code>{location.href}</code>
      </p>
      <div className="row">
        {!own && (
          <button className="primary" onClick={ask('joinTable')}>
            Take a seat
          </button>
        )}
        {own && !own.ready && (
          <button className="primary" onClick={ask('ready')}>
            I am ready
          </button>
        )}
        {creator === player.name && (
          <>
            <button onClick={ask('addBot')}>Add a bot</button>
            <button onClick={ask('startTable')}>Start now</button>
          </>
        )}
        {own && (
          <button
            onClick={() =>
              action.run(() => client.call('leaveTable', { name }).then(() => navigate('/')))
            }
          >
            Leave
          </button>
        )}
      </div>
      <Problem error={action.error} />
    </section>
  );
}
