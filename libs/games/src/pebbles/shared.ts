import type { SharedState } from '@cairn/engine';
import type { Pebbles } from './rules';
import lua from './turn.lua';

/** The bags in Redis, laid out as `turn.lua` describes. */
export const shared: SharedState<Pebbles> = {
  lua,
  load: ({ pairs, players, undealt }) => ({
    table: { pairs: pairs.map(({ black, pebbles }) => ({ black, size: pebbles.length })), undealt },
    ...Object.fromEntries([
      ...pairs.map(({ pebbles }, pair) => [`pebbles:${pair}`, pebbles]),
      ...players.map(({ hand, pair }, seat) => [`player:${seat}`, { hand, pair }]),
    ]),
  }),
  fixedView: ({ starting }) => ({ bags: starting }),
  turnLimit: ({ maxTurns }) => maxTurns,
};
