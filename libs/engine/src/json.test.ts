import fc from 'fast-check';
import { copyOf, isTooDeep, MAX_JSON_DEPTH, whyNotJson } from './json';

const SEEDED = { seed: 1, numRuns: 100 };
const wrap = (inner, levels) =>
  levels.reduce((value, isArray) => (isArray ? [0, value] : { a: 0, b: value }), inner);

it('finds a value too deep exactly when it has more levels than the limit', () => {
  const levels = fc.array(fc.boolean(), {
    minLength: MAX_JSON_DEPTH - 2,
    maxLength: MAX_JSON_DEPTH + 2,
  });
  fc.assert(
    fc.property(levels, (each) => isTooDeep(wrap(1, each)) === each.length > MAX_JSON_DEPTH),
    SEEDED,
  );
});

it('takes any JSON, and names the place of anything else', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => whyNotJson(value, 'it') === undefined),
    SEEDED,
  );
  const others = fc.constantFrom(new Set(), new Map(), new Date(0), 1n, () => 0);
  fc.assert(
    fc.property(others, fc.array(fc.boolean()), (other, levels) => {
      const path = ['it', ...levels.toReversed().map((isArray) => (isArray ? 1 : 'b'))].join('.');
      expect(whyNotJson(wrap(other, levels), 'it')).toContain(`${path} is a `);
    }),
    SEEDED,
  );
});

it('refuses a value that contains itself', () => {
  const loop = {};
  Object.assign(loop, { one: loop, other: loop });
  expect(whyNotJson(loop, 'state')).toBe('state is nested more than 200 levels deep');
});

it('copies any JSON, and whatever else structuredClone can, sharing nothing with the original', () => {
  const parts = (value) =>
    typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(parts)] : [];
  fc.assert(
    fc.property(fc.json(), (json) => {
      const value = JSON.parse(json);
      const [copy, originals] = [copyOf(value), new Set(parts(value))];
      expect(JSON.stringify(copy)).toBe(JSON.stringify(value));
      expect(parts(copy).filter((part) => originals.has(part))).toEqual([]);
    }),
    { seed: 1 },
  );
  expect([...copyOf({ seen: new Set([1]) }).seen]).toEqual([1]);
});
