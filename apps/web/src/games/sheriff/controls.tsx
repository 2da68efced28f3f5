import { counted } from '@cairn/engine';
import {
  BAG_SIZE,
  COINS_TO_INSPECT,
  goodOf,
  GOODS,
  inValueOrder,
  isLegal,
  type Sheriff,
} from '@cairn/games/sheriff';
import { useId, useState, type ReactElement } from 'react';
import { Field } from '../../parts/form';
import { useSelection } from '../../parts/selection';
import type { Turn } from '../scene';
import { goodClass } from './goods';

export function Controls(turn: Turn<Sheriff>): ReactElement {
  return turn.view.bags.length > 0 ? <Judging {...turn} /> : <Packing {...turn} />;
}

function Packing({ view, move }: Turn<Sheriff>): ReactElement {
  const hand = inValueOrder(view.hand);
  const bag = useSelection(hand);
  const [declared, setDeclared] = useState<number>();
  const [bribe, setBribe] = useState('0');
  const declare = declared ?? bag.items.find(isLegal) ?? GOODS[0]!.id;
  const id = useId();
  return (
    <div className="form">
      <p>Choose up to {BAG_SIZE} cards for your bag. Each shows its profit.</p>
      <div className="goods">
        {hand.map((card, at) => (
          <button
            key={at}
            className={goodClass(card)}
            aria-pressed={bag.has(at)}
            onClick={() => bag.toggle(at)}
          >
            {goodOf(card).name} <small>+{goodOf(card).profit}</small>
          </button>
        ))}
      </div>
      <div className="row">
        <div className="field">
          <label htmlFor={id}>Declare them all as</label>
          <select
            id={id}
            value={declare}
            onChange={({ target }) => setDeclared(Number(target.value))}
          >
            {GOODS.filter(({ legal }) => legal).map((good) => (
              <option key={good.id} value={good.id}>
                {good.name}
              </option>
            ))}
          </select>
        </div>
        <Field
          label="Bribe, in coins"
          inputMode="numeric"
          size={6}
          value={bribe}
          onChange={({ target }) => setBribe(target.value)}
        />
        <button
          className="primary"
          onClick={() => move({ bag: bag.items, declare, bribe: Number(bribe) })}
        >
          Close the bag ({counted(bag.items.length, 'card')})
        </button>
      </div>
    </div>
  );
}

function Judging({ view, names, move }: Turn<Sheriff>): ReactElement {
  const { merchant, declare, size, bribe } = view.bags[0]!;
  const treat = (treatment: 'wave' | 'bribe' | 'inspect') => () =>
    move({ treat: [{ merchant, treatment }] });
  return (
    <>
      <p>
        You are the sheriff. <b>{names[merchant]}</b> declares{' '}
        {size > 0 ? `${size} ${goodOf(declare).name}` : 'an empty bag'}, and offers{' '}
        {bribe > 0 ? counted(bribe, 'coin') : 'no bribe'}. To inspect, you must hold{' '}
        {COINS_TO_INSPECT} coins.
      </p>
      <div className="row">
        <button onClick={treat('wave')}>Wave it through</button>
        {bribe > 0 && <button onClick={treat('bribe')}>Take the bribe</button>}
        <button onClick={treat('inspect')}>Inspect</button>
      </div>
    </>
  );
}
