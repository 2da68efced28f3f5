import { goodOf, inValueOrder, isLegal, type Card } from '@cairn/games/sheriff';
import type { ReactElement } from 'react';
import './sheriff.css';

export const goodClass = (card: Card): string => `good ${isLegal(card) ? '' : 'contraband'}`;

/** Cards, with the copies of each good together. `faceDown` is how many more there are that cannot be seen. */
export function Goods({
  cards,
  faceDown = 0,
}: {
  cards: readonly Card[];
  faceDown?: number;
}): ReactElement {
  return (
    <div className="goods">
      {[...new Set(inValueOrder(cards))].map((card) => (
        <span key={card} className={goodClass(card)}>
          {cards.filter((other) => other === card).length} {goodOf(card).name}
        </span>
      ))}
      {faceDown > 0 && <span className="good contraband">{faceDown} face down</span>}
      {cards.length + faceDown === 0 && <span className="muted">empty</span>}
    </div>
  );
}
