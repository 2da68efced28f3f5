import { NONE, type WorldMap } from './map';
import type { State } from './rules';

export { NONE, roadsOf, type WorldMap } from './map';
export type { Monsters } from './rules';

export interface Overview {
  counts: { cities: number; standing: number; monsters: number; alive: number };
  /** These are null unless all is shown, since the map is part of the configuration. */
  map: WorldMap | null;
  fallen: number[] | null;
  /** By monster, from the first: its city, or `NONE` before it lands and once it is dead. */
  places: number[] | null;
}

export function overview(state: State, showAll: boolean): Overview {
  const { map, standing, places } = state;
  const monsters = state.monsters.slice(1);
  let alive = 0;
  for (let at = 0; at < monsters.length; at++) if (!monsters[at]!.dead) alive++;
  const counts = {
    cities: places.length,
    standing: standing.length,
    monsters: monsters.length,
    alive,
  };
  if (!showAll) return { counts, map: null, fallen: null, places: null };
  return {
    counts,
    map,
    fallen: [...places.keys()].filter((city) => places[city] === NONE),
    places: monsters.map(({ city, dead }) => (dead ? NONE : city)),
  };
}
