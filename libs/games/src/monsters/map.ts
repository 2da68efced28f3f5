export const DIRECTIONS = ['north', 'south', 'east', 'west'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const MAX_CITIES = 250_000;
export const MAX_CITY_NAME_LENGTH = 200;
/** Stands for no city or no monster. */
export const NONE = -1;

/** A city is identified by its index in `names`, so that a name is never used as a key. */
export interface WorldMap {
  names: string[];
  /** Four for each city, in the order of `DIRECTIONS`: where the road leads, or `NONE`. */
  roads: number[];
}

export function roadsOf({ roads }: WorldMap, city: number): number[] {
  const north = city * DIRECTIONS.length;
  return [roads[north]!, roads[north + 1]!, roads[north + 2]!, roads[north + 3]!];
}

/** Whether a value is a map in which every city has four roads, each leading to another city or nowhere. */
export function isMap(value: unknown): boolean {
  const { names, roads } = (value ?? {}) as Partial<Record<keyof WorldMap, unknown>>;
  if (!Array.isArray(names) || !Array.isArray(roads)) return false;
  return (
    names.length <= MAX_CITIES &&
    names.every((name) => typeof name === 'string') &&
    roads.length === names.length * DIRECTIONS.length &&
    roads.every(
      (to, road) =>
        Number.isInteger(to) &&
        to >= NONE &&
        to < names.length &&
        to !== Math.floor(road / DIRECTIONS.length),
    )
  );
}

/** A map in the input format, without the cities that have fallen and the roads to them. */
export function writeMap(map: WorldMap, stands: (city: number) => boolean = () => true): string {
  const lines = map.names.map((name, city) => {
    if (!stands(city)) return '';
    const roads = roadsOf(map, city).map((to, way) =>
      to !== NONE && stands(to) ? ` ${DIRECTIONS[way]}=${map.names[to]}` : '',
    );
    return `${name}${roads.join('')}\n`;
  });
  return lines.join('');
}
