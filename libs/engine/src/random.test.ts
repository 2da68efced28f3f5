import fc from 'fast-check';
import { Random } from './random';

/** sfc32 in arbitrary-precision arithmetic, which cannot share a 32-bit slip with the real one. */
function reference(state, count) {
  let [a, b, c, counter] = state.map(BigInt);
  const word = (value) => BigInt.asUintN(32, value);
  return Array.from({ length: count }, () => {
    const result = word(a + b + counter++);
    [a, b, c] = [b ^ (b >> 9n), word(c * 9n), word(word(c << 21n) + (c >> 11n) + result)];
    return Number(result);
  });
}

const word = fc.integer({ min: 0, max: 2 ** 32 - 1 });

it('gives the words of sfc32 from any state', () => {
  fc.assert(
    fc.property(fc.tuple(word, word, word, word), (state) => {
      const random = new Random(state);
      expect(Array.from({ length: 20 }, () => random.next())).toEqual(reference(state, 20));
    }),
    { seed: 1 },
  );
});

it('goes on from a stored state where it left off', () => {
  const random = Random.fromSeed('seed', 'match');
  random.next();
  const resumed = new Random(JSON.parse(JSON.stringify(random.state)));
  expect(resumed.next()).toBe(random.next());
});

it('does not favour low numbers when the bound does not divide 2^32', () => {
  // Taking the remainder alone would put half of all draws in the first third.
  const random = Random.fromSeed('seed', 'match');
  const draws = Array.from({ length: 6000 }, () => random.below(3 * 2 ** 30));
  expect(draws.filter((draw) => draw < 2 ** 30).length / draws.length).toBeCloseTo(1 / 3, 1);
});

it('refuses to draw from nothing', () => {
  expect(() => Random.fromSeed('seed', 'match').pick([])).toThrow(RangeError);
});

it('gives each purpose of a seed a generator of its own', () => {
  expect(Random.fromSeed('a', 'match').state).toEqual(Random.fromSeed('a', 'match').state);
  expect(Random.fromSeed('a', 'match').state).not.toEqual(Random.fromSeed('a', 'other').state);
});
