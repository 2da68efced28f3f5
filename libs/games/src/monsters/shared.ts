import type { SharedState } from '@cairn/engine';
import { sooner } from './herds';
import { roadsOf } from './map';
import lua from './move.lua';
import type { Monsters } from './rules';

/** The map and the monsters in Redis, laid out as `move.lua` describes. */
export const shared: SharedState<Monsters> = {
  lua,
  load: ({
    map,
    standing,
    places,
    occupants,
    monsters,
    herds,
    busyHerds,
    plans,
    maxMoves,
    stayMs,
  }) => ({
    'world:0': {
      standing: standing.length,
      herds: herds.length,
      busyHerds,
      plans,
      maxMoves,
      stayMs,
    },
    cities: places.flatMap((place, city) => [...roadsOf(map, city), occupants[city]!, place, 0, 0]),
    standing,
    monsters: monsters.flatMap(({ city, moves, dead }) => [city, moves, Number(dead), 0]),
    // A sorted list is a heap.
    ...Object.fromEntries(
      herds.map((herd, seat) => [`herd:${seat}`, [herd.length, ...herd.toSorted(sooner).flat()]]),
    ),
  }),
};
