import fc from 'fast-check';
import { gridMap } from './grid';
import { writeMap } from './map';
import { readMap } from './map-file';

function read(text) {
  const warnings = [];
  return { text: writeMap(readMap('map', text, (message) => warnings.push(message))), warnings };
}

const CLEAN = 'New York north=Zoë west=__proto__\nZoë south=New York\n__proto__ east=New York\n';

it.each([
  CLEAN,
  '# a map\r\n\r\n  New \t York  WEST=__proto__\tNorth = Zoë  # the first\r\nZoë south=New York #x=y\r\n__proto__ east= New York',
  '"New York","north=Zoë","west=__proto__"\n,,\nZoë;south=New York;;\n__proto__, east=New York',
])('reads %j', (text) => expect(read(text)).toEqual({ text: CLEAN, warnings: [] }));

it('keeps names that differ in case, hold digits or commas, or end in a direction', () => {
  const text =
    '10 north=2\n2 south=10\nPier #9 east=pier #9\npier #9 west=Pier #9\nWashington, DC east=Key West\nKey West west=Washington, DC\n';
  expect(read(text)).toEqual({ text, warnings: [] });
});

it('puts cities that are only destinations last, and gives one warning for all odd roads', () => {
  expect(read('A east=Z north=B\nB west=A\nC')).toEqual({
    text: 'A north=B east=Z\nB west=A\nC\nZ\n',
    warnings: [
      "map: 1 road has no way back (first: 'A' to 'Z'); 2 roads have a way back that is not the opposite direction (first: 'A' to 'B')",
    ],
  });
});

it('warns of a first line that may be a title', () => {
  expect(read(`My map\n${CLEAN}`).warnings).toEqual([
    expect.stringContaining("'My map' is read as a city"),
  ]);
});

it.each(['Baz east-Foo', 'Baz east:Foo', 'Baz north=Foo east Bar'])(
  'warns that %j has lost a road',
  (line) => {
    expect(read(`${CLEAN}${line}`).warnings).toEqual([
      expect.stringContaining('on line 4 is read as one name'),
    ]);
  },
);

it('lists every bad line by number', () => {
  const lines = [
    'A up=B',
    'B north=A NORTH=C',
    'C north= south=A',
    'A',
    'D east=D',
    'Enorth=A',
    'F north=A=B',
    'G north=#1',
    `${'H'.repeat(201)}`,
  ];
  expect(() => read(lines.join('\n'))).toThrow(
    [
      "map:1: 'up' is not north, south, east or west",
      'map:2: north is given twice',
      'map:3: the road north has no destination',
      "map:4: 'A' is already defined on line 1",
      "map:5: 'D' has a road to itself",
      "map:6: there is no city, or no space after it, before 'Enorth=A'",
      "map:7: 'A=B' cannot be a name, with its '='; is a space missing?",
      "map:8: '#1' cannot be a name, since '#' opens a comment",
      'map:9: ',
    ].join('\n'),
  );
});

it('refuses an empty map', () =>
  expect(() => read('# nothing\n\n')).toThrow('map: the map is empty'));

it('writes whatever it reads so that it reads back the same', () => {
  const pieces = [' north=', ' East =', ' south=', 'A', 'b', 'é', '9', 'north', ...' \t,;"#=\n\n'];
  let accepted = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }), (parts) => {
      let text;
      try {
        ({ text } = read(parts.join('')));
      } catch (error) {
        expect(error.name).toBe('InputError');
        return;
      }
      accepted++;
      expect(read(text).text).toBe(text);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(accepted).toBeGreaterThan(500);
});

it.each([
  [1, 1],
  [1, 5],
  [40, 30],
])('reads a grid of %d by %d as it is', (width, height) => {
  const text = gridMap(width, height);
  expect(read(text)).toEqual({ text, warnings: [] });
  expect([text.split('\n').length - 1, text.split('=').length - 1]).toEqual([
    width * height,
    4 * width * height - 2 * (width + height),
  ]);
});

it('counts the blank lines and comments that it skips', () => {
  const filler = fc.constantFrom('', ' ', ',;', '""', '\u00a0', '# a=b', '" #9"');
  fc.assert(
    fc.property(fc.array(filler), fc.constantFrom('\n', '\r\n', '\r'), (lines, end) => {
      expect(read([...lines, 'A', ...lines].join(end)).text).toBe('A\n');
      expect(() => read([...lines, 'A up=B'].join(end))).toThrow(`map:${lines.length + 1}: 'up'`);
    }),
    { seed: 1 },
  );
});

it('does not cut a map into its blank lines, of which there may be millions', () => {
  const split = jest.spyOn(String.prototype, 'split');
  const { text } = read(`${'\n'.repeat(10_000)}A`);
  const splits = split.mock.calls.length;
  split.mockRestore();
  expect([text, splits < 10]).toEqual(['A\n', true]);
});
