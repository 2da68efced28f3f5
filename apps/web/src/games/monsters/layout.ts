import { NONE, roadsOf, type WorldMap } from '@cairn/games/monsters';

/** In the order of a city's roads: north, south, east, west. */
const STEPS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
] as const;

/** Where each city is drawn, on a grid of whole numbers from 0. */
export interface Layout {
  x: Int32Array;
  y: Int32Array;
  width: number;
  height: number;
}

/** A map has directions but no coordinates. Each city is placed where its first road points, or nearby if that place is taken. Unconnected parts go side by side. */
export function layOut(map: WorldMap): Layout {
  const cities = map.names.length;
  const layout = { x: new Int32Array(cities), y: new Int32Array(cities), width: 1, height: 1 };
  const links = linksOf(map);
  const placed = new Uint8Array(cities);
  const rowWidth = Math.ceil(Math.sqrt(cities) * 2);
  let [left, top] = [0, 0];

  for (let first = 0; first < cities; first++) {
    if (placed[first]) continue;
    const island = placeIsland(first, links, placed, layout);
    const [[minX, maxX], [minY, maxY]] = [extent(island, layout.x), extent(island, layout.y)];
    if (left > 0 && left + maxX - minX > rowWidth) [left, top] = [0, layout.height + 1];
    for (const city of island) {
      layout.x[city]! += left - minX;
      layout.y[city]! += top - minY;
    }
    left += maxX - minX + 2;
    layout.width = Math.max(layout.width, left - 1);
    layout.height = Math.max(layout.height, top + maxY - minY + 1);
  }
  return layout;
}

type Link = [to: number, dx: number, dy: number];

/** A one-way road fixes the relative position of both its ends, so it is followed in both directions. */
function linksOf(map: WorldMap): Link[][] {
  const links = map.names.map((): Link[] => []);
  links.forEach((_, city) =>
    roadsOf(map, city).forEach((to, way) => {
      if (to === NONE) return;
      const [dx, dy] = STEPS[way]!;
      links[city]!.push([to, dx, dy]);
      links[to]!.push([city, -dx, -dy]);
    }),
  );
  return links;
}

function placeIsland(
  first: number,
  links: Link[][],
  placed: Uint8Array,
  { x, y }: Layout,
): number[] {
  const island = [first];
  const taken = new Set(['0,0']);
  placed[first] = 1;
  for (const city of island) {
    for (const [to, dx, dy] of links[city]!) {
      if (placed[to]) continue;
      let [toX, toY] = [x[city]! + dx, y[city]! + dy];
      // Searches outwards along a spiral with growing steps, so that even a tangled map is laid out quickly.
      for (let tries = 1; taken.has(`${toX},${toY}`); tries++) {
        toX = x[city]! + Math.round(Math.cos(tries * 2.4 + to) * (1 + tries ** 1.3 / 4));
        toY = y[city]! + Math.round(Math.sin(tries * 2.4 + to) * (1 + tries ** 1.3 / 4));
      }
      taken.add(`${toX},${toY}`);
      [x[to], y[to], placed[to]] = [toX, toY, 1];
      island.push(to);
    }
  }
  return island;
}

function extent(cities: number[], along: Int32Array): [min: number, max: number] {
  return cities.reduce(
    ([min, max], city) => [Math.min(min, along[city]!), Math.max(max, along[city]!)],
    [Infinity, -Infinity] as [number, number],
  );
}
