import { counted, grouped, sum } from '@cairn/engine';
import {
  BLACK_BAGS,
  WHITE_BAGS,
  WINNING_WEIGHT,
  type Overview,
  type Pebbles,
} from '@cairn/games/pebbles';
import type { ReactElement } from 'react';
import { hueOf } from '../../parts/processes';
import type { Scene, Turn } from '../scene';
import './pebbles.css';

/** 100 is a third of the way along a hand's bar, and no weight runs off its end. */
const barPercent = (weight: number): number => (100 * weight) / (weight + 2 * WINNING_WEIGHT);
const SACK =
  'M34 8l8 14c-22 12-36 34-36 54 0 20 18 28 44 28s44-8 44-28c0-20-14-42-36-54l8-14c-8 3-10-3-16 0s-8-3-16 0z';

export function Picture({
  view,
  overview: { pairs, players },
  names,
  seat: own,
  workers,
}: Scene<Pebbles, Overview>): ReactElement {
  // Somebody who is playing has no use for the names of the server's processes.
  const processes = own === null && workers?.some(Boolean) ? workers : undefined;
  return (
    <>
      <div className="bags card">
        {pairs.map(({ black, white }, pair) => (
          <div className="pair" key={pair}>
            <Bag kind="black" name={BLACK_BAGS[pair]!} count={black} />
            <Bag kind="white" name={WHITE_BAGS[pair]!} count={white} />
          </div>
        ))}
      </div>
      {processes && (
        <p className="muted">
          The coloured label under a bot names the server’s process that made its last move. The
          processes hand the seats to each other every few seconds.
        </p>
      )}
      <ol className="hands card">
        {players.map(({ turns, pair, hand }, seat) => (
          <li key={seat}>
            <div className="who">
              <b>
                {names[seat]}
                {seat === own && ' (you)'}
              </b>
              <small>
                {counted(turns, 'turn')}
                {!!hand?.length && `, last drew from ${BLACK_BAGS[pair!]}`}
              </small>
              {processes?.[seat] && (
                <span className={`chip hue-${hueOf(processes[seat])}`}>{processes[seat]}</span>
              )}
            </div>
            <Hand hand={seat === own ? view.hand : hand} />
          </li>
        ))}
        {names.length > players.length && (
          <li>and {counted(names.length - players.length, 'more player')}</li>
        )}
      </ol>
    </>
  );
}

function Bag({ kind, name, count }: { kind: string; name: string; count?: number }): ReactElement {
  return (
    <svg
      viewBox="0 0 100 108"
      className={`bag ${kind}`}
      role="img"
      aria-label={`${kind} bag ${name}: ${count === undefined ? 'hidden' : counted(count, 'pebble')}`}
    >
      <path d={SACK} />
      <text x="50" y="58" className="name">
        {name}
      </text>
      <text x="50" y="86" className={count && count > 9999 ? 'many' : ''}>
        {count === undefined ? '?' : grouped(count)}
      </text>
    </svg>
  );
}

function Hand({ hand }: { hand: readonly number[] | undefined }): ReactElement {
  if (!hand?.length)
    return <p className="muted">{hand ? 'Not dealt yet' : 'This hand is hidden until the end'}</p>;
  const weight = sum(hand);
  return (
    <div className={`hand ${weight === WINNING_WEIGHT ? 'winning' : ''}`}>
      <div className="pebbles">
        {hand.map((pebble, at) => (
          <span className="pebble" key={at}>
            {pebble}
          </span>
        ))}
      </div>
      <div className="scale">
        <div className="track" aria-hidden>
          <div className="bar" style={{ width: `${barPercent(weight)}%` }} />
          <div className="goal">{WINNING_WEIGHT}</div>
        </div>
        <span>
          weighs <b>{grouped(weight)}</b>
        </span>
      </div>
    </div>
  );
}

export function Controls({ view: { hand }, move }: Turn<Pebbles>): ReactElement {
  if (hand.length === 0) return <p>Your first ten pebbles are being drawn…</p>;
  const over = sum(hand) - WINNING_WEIGHT;
  return (
    <>
      <p>
        Your hand weighs <b>{sum(hand)}</b>, {Math.abs(over)} too {over > 0 ? 'much' : 'little'}.
        Choose a pebble to discard, and you draw another.
      </p>
      <div className="pebbles">
        {hand
          .toSorted((one, other) => other - one)
          .map((weight, at) => (
            <button
              className="pebble"
              key={at}
              aria-label={`Discard ${weight}`}
              onClick={() => move({ discard: weight })}
            >
              {weight}
            </button>
          ))}
      </div>
    </>
  );
}
