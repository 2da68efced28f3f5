import fc from 'fast-check';
import { fileNames, writeStep } from './files';

const game = {
  files: {
    names: (names) => names.map((name) => `${name}.txt`),
    writeEvent: (seat, names, append) => append(`${names[seat]}.txt`, names[seat]),
  },
};

it('renames only the files whose names cannot be used', () => {
  expect(fileNames(game, ['AC/DC', 'a/b', 'A_B', '../up', 'a:b\\c'])).toEqual([
    'AC_DC.txt',
    '2_a_b.txt',
    'A_B.txt',
    '.._up.txt',
    'a:b\\c.txt',
  ]);
});

it('writes each seat to a file of its own, whatever the names', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a/_2\0'), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      const written = new Map();
      const step = { entry: { kind: 'act' }, events: [...names.keys()] };
      writeStep(game, { names }, step, (file, text) => written.set(file, text));
      expect([...written]).toEqual(fileNames(game, names).map((file, at) => [file, names[at]]));
      expect([...written.keys()].join()).not.toMatch(/[/\0]/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
