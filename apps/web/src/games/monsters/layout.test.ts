import fc from 'fast-check';
import { layOut } from './layout';

it('puts each city where its roads point, whichever way they run', () => {
  // 0 has 1 to its east, and 2 has 1 to its north.
  const { x, y, width, height } = layOut({
    names: ['a', 'b', 'c'],
    roads: [-1, -1, 1, -1, -1, -1, -1, -1, 1, -1, -1, -1],
  });
  expect([[...x], [...y], width, height]).toEqual([[0, 1, 1], [0, 0, 1], 2, 2]);
});

it('gives every city of any map a place of its own inside the bounds', () => {
  const maps = fc.integer({ min: 1, max: 60 }).chain((cities) =>
    fc.array(fc.oneof(fc.constant(-1), fc.nat(cities - 1)), {
      minLength: 4 * cities,
      maxLength: 4 * cities,
    }),
  );
  fc.assert(
    fc.property(maps, (roads) => {
      const names = Array(roads.length / 4).fill('');
      const { x, y, width, height } = layOut({ names, roads });
      expect(new Set(names.map((_, city) => `${x[city]},${y[city]}`)).size).toBe(names.length);
      expect([Math.min(...x, ...y), Math.max(...x) + 1, Math.max(...y) + 1]).toEqual([
        0,
        width,
        height,
      ]);
    }),
    { seed: 1 },
  );
});
