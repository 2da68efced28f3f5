import { SUIT_NAMES, suitOf, type Card, type Suit } from '@cairn/games/colors';
import type { ReactElement } from 'react';
import type { Selection } from '../../parts/selection';
import './colors.css';

export const SIGNS: Record<Suit, string> = { H: '♥', S: '♠', D: '♦', C: '♣' };

/** Cards face up, those of the colour marked. With a selection, each is a button. */
export function Cards({
  cards,
  color,
  selection,
}: {
  cards: readonly Card[];
  color?: Suit;
  selection?: Selection<Card>;
}): ReactElement {
  return (
    <div className="cards">
      {cards.map((card, at) => {
        const [rank, suit] = [card.slice(0, -1), suitOf(card)];
        const face = {
          className: `playing suit-${suit} ${suit === color ? 'doubled' : ''}`,
          'aria-label': `${rank} of ${SUIT_NAMES[suit]}`,
          children: (
            <>
              {rank}
              <br />
              {SIGNS[suit]}
            </>
          ),
        };
        return selection ? (
          <button
            key={at}
            {...face}
            aria-pressed={selection.has(at)}
            onClick={() => selection.toggle(at)}
          />
        ) : (
          <span key={at} role="img" {...face} />
        );
      })}
    </div>
  );
}
