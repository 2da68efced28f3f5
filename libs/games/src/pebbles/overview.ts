import type { State } from './rules';

export { BLACK_BAGS, WHITE_BAGS, WINNING_WEIGHT } from './bags';
export type { Pebbles } from './rules';

const MAX_PLAYERS_SHOWN = 100;

/** The bag that a pebble came from is secret. So unless `showAll` is true, this holds only each player's number of turns. */
export interface Overview {
  /** How many pebbles are in X and A, Y and B, and Z and C. */
  pairs: { black?: number; white?: number }[];
  /** At most the first 100 players. `pair` is the pair of bags that a player last drew from. */
  players: { turns: number; pair?: number; hand?: readonly number[] }[];
}

export function overview({ pairs, players }: State, showAll: boolean): Overview {
  return {
    pairs: pairs.map(({ black, pebbles }) =>
      showAll ? { black, white: pebbles.length - black } : {},
    ),
    players: players
      .slice(0, MAX_PLAYERS_SHOWN)
      .map(({ turns, pair, hand }) => (showAll ? { turns, pair, hand } : { turns })),
  };
}
