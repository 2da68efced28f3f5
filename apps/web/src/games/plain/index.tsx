import { useMemo, type ReactElement } from 'react';
import type { Scene } from '../scene';
import { Drawing } from './drawing';
import { layOut } from './layout';
import { sanitise } from './sanitise';
import { Tables } from './tables';
import './plain.css';

export { Controls } from './controls';

const MAX_PLAYERS_SHOWN = 50;

/** Shows a game that has no screen of its own: by the picture that it draws, or else as tables. */
export function Picture({ view, overview, picture, names, seat, turn }: Scene): ReactElement {
  const safe = useMemo(() => (picture ? sanitise(picture) : undefined), [picture]);
  const tables = useMemo(
    () =>
      Object.entries({ 'The view': view, 'The overview': overview ?? {} })
        .filter(([, part]) => Object.keys(part).length > 0)
        .map(([label, part]) => <Tables key={label} label={label} layout={layOut(part, names)} />),
    [view, overview, names],
  );
  return (
    <section className="card stack plain" aria-label="The match">
      <Players names={names} seat={seat} turn={turn} />
      {picture && !safe && (
        <p className="notice warning">
          The game’s picture has no &lt;svg&gt; element, so it cannot be drawn.
        </p>
      )}
      {safe ? (
        <>
          <Drawing picture={safe} turn={turn} />
          <details>
            <summary>Show as tables</summary>
            {tables}
          </details>
        </>
      ) : (
        tables
      )}
    </section>
  );
}

/** A view refers to players by their seats, so each name is shown with its number. */
function Players({ names, seat, turn }: Pick<Scene, 'names' | 'seat' | 'turn'>): ReactElement {
  return (
    <ul className="row plain-players" aria-label="Players">
      {names.map(
        (name, at) =>
          (at < MAX_PLAYERS_SHOWN || at === seat) && (
            <li key={at}>
              <small>Seat {at}</small> <bdi>{name}</bdi>{' '}
              {at === seat && (
                <span className={`chip ${turn ? 'live' : 'mark'}`}>
                  {turn ? 'your move' : 'you'}
                </span>
              )}
            </li>
          ),
      )}
      {names.length > MAX_PLAYERS_SHOWN && <li className="muted">{names.length} players in all</li>}
    </ul>
  );
}
