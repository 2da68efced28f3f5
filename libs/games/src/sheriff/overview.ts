import type { Card } from './goods';
import type { Packing, State } from './rules';
import { scores } from './score';

export { goodOf, GOODS, inValueOrder, isLegal, type Card } from './goods';
export { BAG_SIZE, COINS_TO_INSPECT, type Sheriff } from './rules';

export interface Overview {
  /** By seat. */
  players: {
    isPacking: boolean;
    secrets?: { hand: Card[]; packed?: Packing; stall: Card[]; score: number };
  }[];
}

export function overview({ players }: State, showAll: boolean): Overview {
  const totals = scores(players);
  return {
    players: players.map(({ hand, packed, stall }, seat) => ({
      isPacking: hand !== undefined,
      secrets: showAll
        ? { hand: hand ?? [], packed, stall: [...stall], score: totals[seat]!.total }
        : undefined,
    })),
  };
}
