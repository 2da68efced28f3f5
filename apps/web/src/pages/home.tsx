import { counted } from '@cairn/engine';
import type { MatchSummary, OutputOf } from '@cairn/protocol/gateway';
import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { entryOf } from '../games/catalogue';
import { gateway, useAction, useQuery } from '../gateway';
import { Empty, Loading, Pending, Problem } from '../parts/states';
import { keep, recall } from '../secrets';

const READ_EVERY_MS = 3000;
const MATCHES_SHOWN = 10;

export function Home(): ReactElement {
  const games = useQuery('games', {}, READ_EVERY_MS);
  return (
    <>
      <title>Cairn</title>
      <h1>Games that lose no move</h1>
      <p className="lead">
        Every move here is stored before it is answered, and anybody can check a finished match.
        Watch bots play, or take a seat.
      </p>
      <Pending query={games} what="the games" />
      <div className="games">
        {games.data?.games.map((game) => (
          <GameCard key={game.name} {...game} />
        ))}
      </div>
      {games.data && (
        <div className="lists">
          <Matches />
          <div className="stack">
            <Tables />
            <Leaderboard />
          </div>
        </div>
      )}
    </>
  );
}

function GameCard({
  name,
  description,
  hasTables,
}: OutputOf<'games'>['games'][number]): ReactElement {
  const { title, line = description, demo } = entryOf(name);
  const [, navigate] = useLocation();
  const action = useAction();

  async function demonstrate(): Promise<void> {
    const { matchId, key } = await gateway.call('createMatch', {
      game: name,
      open: true,
      ...demo,
      operatorToken: recall('operatorToken'),
    });
    keep(`key:${matchId}`, key);
    navigate(`/m/${matchId}`);
  }

  return (
    <section className="card game" aria-label={title}>
      <h2>{title}</h2>
      <p>{line}</p>
      <button
        className="primary"
        aria-label={`Watch a demo of ${title}`}
        aria-busy={action.isBusy}
        onClick={() => action.run(demonstrate)}
      >
        Watch a demo
      </button>
      <div className="row spread">
        {hasTables && (
          <Link href={`/play/${name}`} aria-label={`Play ${title}`}>
            Play
          </Link>
        )}
        <Link href={`/new/${name}`} aria-label={`Own options for ${title}`}>
          Own options
        </Link>
      </div>
      <Problem error={action.error} />
    </section>
  );
}

function Matches(): ReactElement {
  const matches = useQuery('matches', {}, READ_EVERY_MS).data?.matches.toReversed();
  // Only its host may watch a class, so classes are not listed.
  const visible = matches?.filter(
    ({ kind, matchId }) => kind !== 'class' || recall(`key:${matchId}`),
  );
  const [live, finished] = [true, false].map((running) =>
    visible?.filter(({ status }) => (status === 'running') === running),
  );
  return (
    <div className="stack">
      <MatchList
        title="Live matches"
        matches={live}
        empty="Nothing is being played. Start a demo above."
      />
      <MatchList title="Finished matches" matches={finished} empty="None has ended yet." />
    </div>
  );
}

function MatchList({
  title,
  matches,
  empty,
}: {
  title: string;
  matches?: MatchSummary[];
  empty: string;
}): ReactElement {
  return (
    <section className="card">
      <h2>{title}</h2>
      {!matches ? <Loading what="matches" /> : matches.length === 0 && <Empty>{empty}</Empty>}
      <ul className="rows">
        {matches
          ?.slice(0, MATCHES_SHOWN)
          .map(({ matchId, game, kind, status, turns, createdAtMs }) => (
            <li key={matchId}>
              <Link href={kind === 'class' ? `/teach/${matchId}` : `/m/${matchId}`}>
                {entryOf(game).title}
                {kind === 'class' && ' (your class)'}
              </Link>
              <small>
                {new Date(createdAtMs).toLocaleTimeString([], { timeStyle: 'short' })},{' '}
                {counted(turns, 'turn')}
                {status !== 'running' && `, ${status}`}
              </small>
            </li>
          ))}
      </ul>
    </section>
  );
}

function Tables(): ReactElement {
  const tables = useQuery('tables', {}, READ_EVERY_MS).data?.tables.filter(
    ({ status }) => status === 'open',
  );
  return (
    <section className="card">
      <h2>Open tables</h2>
      {!tables ? (
        <Loading what="tables" />
      ) : (
        tables.length === 0 && (
          <Empty>Nobody is waiting for players. Choose Play to open a table.</Empty>
        )
      )}
      <ul className="rows">
        {tables?.map(({ name, game, seated, seats }) => (
          <li key={name}>
            <Link href={`/table?${new URLSearchParams({ name })}`}>{name}</Link>
            <small>
              {entryOf(game).title}, {seated} of {seats} seats
            </small>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Leaderboard(): ReactElement {
  const players = useQuery('leaderboard', {}, READ_EVERY_MS).data?.players;
  return (
    <section className="card">
      <h2>Leaderboard</h2>
      {!players ? (
        <Loading what="the leaderboard" />
      ) : (
        players.length === 0 && <Empty>Nobody has won at a table yet.</Empty>
      )}
      <ol className="rows">
        {players?.map(({ name, wins }, place) => (
          <li key={name}>
            <span>
              {place + 1}. <bdi>{name}</bdi>
            </span>
            <small>{counted(wins, 'win')}</small>
          </li>
        ))}
      </ol>
    </section>
  );
}
