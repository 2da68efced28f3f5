import type { PartOf } from '@cairn/engine';
import { inOrderOfTime } from './herds';
import { roadsOf } from './map';
import lua from './move.lua';
import type { Monsters } from './rules';

/** The map and the monsters in Redis, laid out as `move.lua` describes. */
export const freeRunning: PartOf<Monsters, 'freeRunning'> = {
  lua,
  isAutomatic: true,
  schedule: ({ herds }) => inOrderOfTime(herds),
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
    cities: joined(
      places.map((place, city) => [...roadsOf(map, city), occupants[city]!, place, 0, 0]),
    ),
    standing,
    monsters: joined(monsters.map(({ city, moves, dead }) => [city, moves, Number(dead), 0])),
    ...Object.fromEntries(
      herds.map((herd, seat) => [`herd:${seat}`, joined([[herd.length], ...herd])]),
    ),
  }),
};

/** Does what `lists.flat()` does. That takes ten times as long for 250,000 short lists. */
function joined(lists: number[][]): number[] {
  const items: number[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}
