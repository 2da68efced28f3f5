import { counted } from '@cairn/engine';
import { goodOf, type Overview, type Sheriff } from '@cairn/games/sheriff';
import type { ReactElement } from 'react';
import type { Scene } from '../scene';
import { Goods } from './goods';

export { Controls } from './controls';

export function Picture({
  view,
  overview,
  names,
  seat: own,
}: Scene<Sheriff, Overview>): ReactElement {
  const isOver = view.bags.length === 0 && overview.players.every(({ isPacking }) => !isPacking);
  return (
    <>
      <p className="muted">
        Round {view.round} of {view.rounds}
        {!isOver && (
          <>
            ; <b>{names[view.sheriff]}</b> is the sheriff
          </>
        )}
        . Contraband is red.
      </p>
      <div className="stalls">
        {view.players.map(({ coins, legalGoods, contraband }, seat) => {
          const { isPacking, secrets } = overview.players[seat]!;
          const bag = view.bags.find(({ merchant }) => merchant === seat);
          const stall = secrets?.stall ?? (seat === own ? view.stall : undefined);
          const isSheriff = seat === view.sheriff && !isOver;
          return (
            <section
              key={seat}
              className={`card stall ${isSheriff ? 'sheriff' : ''}`}
              aria-label={names[seat]}
            >
              <header>
                <h2>
                  {names[seat]}
                  {seat === own && ' (you)'}
                </h2>
                <span className="coins">{counted(coins, 'coin')}</span>
              </header>
              <div className="gate">
                {isOver && <b>Scores {secrets?.score}</b>}
                {isSheriff && (
                  <b>
                    ★ Sheriff
                    {view.bags.length > 0
                      ? `, with ${counted(view.bags.length, 'bag')} to judge`
                      : ', waiting for the bags'}
                  </b>
                )}
                {isPacking && (
                  <>
                    Packing a bag
                    {secrets && (
                      <>
                        {' '}
                        from <Goods cards={secrets.hand} />
                      </>
                    )}
                  </>
                )}
                {!isOver &&
                  !isSheriff &&
                  !isPacking &&
                  !bag &&
                  (view.bags.length > 0 ? 'Through the gate' : 'Has packed')}
                {bag && (
                  <>
                    <b>
                      Declares{' '}
                      {bag.size > 0 ? `${bag.size} ${goodOf(bag.declare).name}` : 'an empty bag'}
                    </b>{' '}
                    {bag.bribe > 0 && (
                      <span className="chip mark">bribe: {counted(bag.bribe, 'coin')}</span>
                    )}
                    {secrets?.packed && (
                      <>
                        <small>The bag really holds</small>
                        <Goods cards={secrets.packed.bag} />
                      </>
                    )}
                  </>
                )}
              </div>
              <small>Stall</small>
              {stall ? <Goods cards={stall} /> : <Goods cards={legalGoods} faceDown={contraband} />}
            </section>
          );
        })}
      </div>
    </>
  );
}
