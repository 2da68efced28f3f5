import { counted } from '@cairn/engine';
import { MAX_PICK, STARTING_POINTS, type TwoThirds } from '@cairn/games/two-thirds';
import type { ReactElement } from 'react';
import { Field } from '../../parts/form';
import type { Scene, Turn } from '../scene';
import { Averages, NumberLine } from './number-line';

const MAX_PLAYERS_SHOWN = 60;

export function Picture({ view, names, seat }: Scene<TwoThirds>): ReactElement {
  const { tallies, round, open, picked, table } = view;
  const last = tallies.at(-1);
  return (
    <>
      <div className="card">
        <h2>{last ? `Round ${last.round}` : 'No round has closed yet'}</h2>
        {last && <NumberLine tally={last} own={view.ownPicks.at(-1)} />}
        {open && (
          <p className="muted">
            Round {round} is open
            {picked !== undefined && `: ${picked} of ${table?.playing.length} have picked`}.
            {view.pick !== null && ` You picked ${view.pick}.`}
          </p>
        )}
      </div>
      {table && <Players view={view} names={names} seat={seat} />}
      {tallies.length > 1 && (
        <div className="card">
          <Averages tallies={tallies} />
        </div>
      )}
    </>
  );
}

function Players({
  view: { table, lastPicks, isClass },
  names,
  seat: own,
}: Omit<Scene<TwoThirds>, 'overview'>): ReactElement {
  const { points, playing, lastWinners } = table!;
  const ranked = [...points.keys()].sort((one, other) => points[other]! - points[one]!);
  const shown =
    points.length > MAX_PLAYERS_SHOWN
      ? ranked.filter((seat, place) => place < MAX_PLAYERS_SHOWN || seat === own)
      : [...points.keys()];
  return (
    <div className="card">
      <table>
        <thead>
          <tr>
            <th>Player</th>
            {!isClass && <th>Last pick</th>}
            <th>{isClass ? 'Rounds won' : 'Points'}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((seat) => (
            <tr key={seat} className={playing.includes(seat) ? '' : 'muted'}>
              <td>
                <bdi>{names[seat]}</bdi>
                {seat === own && ' (you)'}{' '}
                {lastWinners.includes(seat) && <span className="chip mark">won the round</span>}
              </td>
              {!isClass && <td>{lastPicks?.[seat] ?? '–'}</td>}
              <td>
                {!playing.includes(seat) ? (
                  isClass ? (
                    'no longer in the class'
                  ) : (
                    'out'
                  )
                ) : isClass ? (
                  points[seat]
                ) : (
                  <span className="points" role="img" aria-label={counted(points[seat]!, 'point')}>
                    {'●'.repeat(points[seat]!).padEnd(STARTING_POINTS, '○')}
                  </span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < points.length && (
        <p className="muted">and {counted(points.length - shown.length, 'more player')}</p>
      )}
    </div>
  );
}

export function Controls({ view: { round, zeroRule }, move }: Turn<TwoThirds>): ReactElement {
  return (
    <form
      className="form pick"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        const typed = String(new FormData(event.currentTarget).get('pick')).trim();
        // Text that is not a number is sent as null, and the server's refusal then says what is expected.
        move({ pick: typed === '' ? NaN : Number(typed) });
      }}
    >
      <Field
        label={`Round ${round}: your number, from 0 to ${MAX_PICK}`}
        name="pick"
        inputMode="numeric"
        maxLength={6}
        autoFocus
        hint={`Your pick is final.${zeroRule ? ' With two players left, 0 loses to any other number.' : ''}`}
      />
      <button className="primary">Pick</button>
    </form>
  );
}
