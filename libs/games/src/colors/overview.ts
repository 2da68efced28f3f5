import type { Seat } from '@cairn/engine';
import type { Card } from './cards';
import { rules, type State } from './rules';

export { scoreOf, sorted, SUIT_NAMES, suitOf, SUITS, type Card, type Suit } from './cards';
export { DUMP_SIZE, MAX_SWAP, type Colors } from './rules';

export interface Overview {
  waiting: readonly Seat[];
  hands: Card[][] | null;
}

export function overview(state: State, showAll: boolean): Overview {
  return {
    waiting: [...rules.waiting(state)],
    hands: showAll ? state.hands.map((hand) => [...hand]) : null,
  };
}
