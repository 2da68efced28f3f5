import type { SharedState } from '@cairn/engine';
import { BLACK_BAGS } from './bags';
import type { Pebbles } from './rules';
import lua from './turn.lua';

/** The bags in Redis, laid out as `turn.lua` describes. */
export const shared: SharedState<Pebbles> = {
  lua,
  load: ({ pairs, players, undealt }) => ({
    'table:0': {
      black: pairs.map(({ black }) => black),
      size: pairs.map(({ pebbles }) => pebbles.length),
      undealt,
    },
    ...Object.fromEntries([
      ...pairs.map(({ pebbles }, pair) => [BLACK_BAGS[pair], pebbles]),
      ...players.map(({ hand, pair }, seat) => [`player:${seat}`, { hand, pair: pair + 1 }]),
    ]),
  }),
  fixedView: ({ starting }) => ({ bags: starting }),
  turnLimit: ({ maxTurns }) => maxTurns,
};
