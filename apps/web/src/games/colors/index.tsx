import { counted } from '@cairn/engine';
import {
  DUMP_SIZE,
  MAX_SWAP,
  scoreOf,
  sorted,
  SUIT_NAMES,
  SUITS,
  type Colors,
  type Overview,
} from '@cairn/games/colors';
import type { ReactElement } from 'react';
import { useSelection } from '../../parts/selection';
import type { Scene, Turn } from '../scene';
import { Cards, SIGNS } from './cards';

const DOING = {
  color: 'choosing the colour',
  sort: 'sorting',
  dump: 'dumping five cards',
  swap: 'swapping',
  over: '',
};

export function Picture({
  view,
  overview,
  names,
  seat: own,
}: Scene<Colors, Overview>): ReactElement {
  const { color, phase, pile, handSizes } = view;
  return (
    <>
      <section className="card felt" aria-label="The open pile">
        <h2>
          The open pile{' '}
          {color && (
            <span className="chip mark">
              {SIGNS[color]} {SUIT_NAMES[color]} count twice
            </span>
          )}
        </h2>
        {pile.length > 0 ? (
          <Cards cards={pile} color={color} />
        ) : (
          <p className="muted">Nobody has dumped yet.</p>
        )}
      </section>
      <div className="card seats">
        {handSizes.map((size, seat) => {
          const hand = seat === own ? view.hand : overview.hands?.[seat];
          return (
            <section key={seat} aria-label={names[seat]}>
              <h2>
                {names[seat]}
                {seat === own && ' (you)'}{' '}
                {size > 0 && (
                  <small>
                    {hand ? counted(scoreOf(hand, color), 'point') : counted(size, 'card')}
                  </small>
                )}{' '}
                {overview.waiting.includes(seat) && <span className="chip">{DOING[phase]}</span>}
              </h2>
              {size === 0 && (
                <p className="muted">The cards are dealt once the colour is chosen.</p>
              )}
              {hand ? (
                <Cards cards={hand} color={color} />
              ) : (
                <div className="cards" aria-hidden>
                  {Array.from({ length: size }, (_, at) => (
                    <span key={at} className="playing back" />
                  ))}
                </div>
              )}
            </section>
          );
        })}
      </div>
    </>
  );
}

export function Controls({ view: { phase, hand, pile, color }, move }: Turn<Colors>): ReactElement {
  const [given, taken] = [useSelection(hand), useSelection(pile)];
  if (phase === 'color') {
    return (
      <>
        <p>You were dealt the first Jack. Which suit is to count twice?</p>
        <div className="row">
          {SUITS.map((suit) => (
            <button key={suit} onClick={() => move({ color: suit })}>
              {SIGNS[suit]} {SUIT_NAMES[suit]}
            </button>
          ))}
        </div>
      </>
    );
  }
  if (phase === 'sort')
    return (
      <button className="primary" onClick={() => move({ order: sorted(hand) })}>
        Sort my hand
      </button>
    );
  const isDump = phase === 'dump';
  return (
    <div className="form">
      <p>
        {isDump
          ? `Choose ${DUMP_SIZE} cards to dump on the open pile.`
          : `Give up to ${MAX_SWAP} of your cards…`}
      </p>
      <Cards cards={hand} color={color} selection={given} />
      {!isDump && (
        <>
          <p>…and take as many from the pile.</p>
          <Cards cards={pile} color={color} selection={taken} />
        </>
      )}
      <button
        className="primary"
        onClick={() =>
          move(isDump ? { dump: given.items } : { take: taken.items, give: given.items })
        }
      >
        {isDump
          ? `Dump ${counted(given.items.length, 'card')}`
          : given.items.length + taken.items.length === 0
            ? 'Keep my hand'
            : 'Swap'}
      </button>
    </div>
  );
}
