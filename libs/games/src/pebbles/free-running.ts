import type { PartOf } from '@cairn/engine';
import { BLACK_BAGS } from './bags';
import type { Pebbles } from './rules';
import lua from './turn.lua';

/** The bags in Redis are laid out as `turn.lua` describes. In one process, the seats take turns from a random first one. */
export const freeRunning: PartOf<Pebbles, 'freeRunning'> = {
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
  *schedule({ players }, random) {
    const first = random.below(players.length);
    const seats = players.map((_, at) => (first + at) % players.length);
    for (;;) yield { seats, atMs: 0 };
  },
  fixedView: ({ starting }) => ({ bags: starting }),
  turnLimit: ({ maxTurns }) => maxTurns,
};
