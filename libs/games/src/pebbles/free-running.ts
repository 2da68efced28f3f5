import type { PartOf } from '@cairn/engine';
import { BLACK_BAGS } from './bags';
import packingLua from './packing.lua';
import type { Pebbles } from './rules';
import turnLua from './turn.lua';

/** The bags in Redis are laid out as `turn.lua` describes. In one process, the seats take turns from a random first one. */
export const freeRunning: PartOf<Pebbles, 'freeRunning'> = {
  lua: `${packingLua}\n${turnLua}`,
  unpackView(bytes) {
    const hand: number[] = [];
    for (let at = 0; at < bytes.byteLength; at += 4) hand.push(bytes.getUint32(at, true));
    return { hand };
  },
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
