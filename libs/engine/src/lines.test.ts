import fc from 'fast-check';
import { LineSplitter } from './lines';

it('finds the same lines wherever the pieces are cut', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom('a', '\r', '\n') })), (pieces) => {
      const splitter = new LineSplitter('text', 1000);
      const lines = [...pieces.flatMap((piece) => splitter.push(piece)), ...splitter.end()];
      const whole = pieces.join('').split(/\r\n?|\n/);
      expect(lines).toEqual(whole.at(-1) === '' ? whole.slice(0, -1) : whole);
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('refuses a line that never ends', () => {
  const splitter = new LineSplitter('text', 5);
  splitter.push('abc');
  expect(() => splitter.push('def')).toThrow('text: a line is over the limit of 5 characters');
});
