import fc from 'fast-check';
import { scriptedHost } from '../host.fixture';
import { readBag } from './bag-file';

const read = (text) => readBag('bag.csv', scriptedHost({ 'bag.csv': text }));

it('reads weights between any mix of separators, quotes and empty cells', () => {
  const separator = fc.array(
    fc.constantFrom(',', ';', ' ', '\t', '\n', '\r\n', '\r', '\u00a0', ',"",'),
    { minLength: 1, maxLength: 3 },
  );
  const cell = fc.tuple(fc.integer({ min: 1, max: 1e9 }), fc.boolean(), separator);
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      const text = cells
        .map(([weight, quoted, after]) => (quoted ? `"${weight}"` : weight) + after.join(''))
        .join('');
      expect(read(text)).toEqual(cells.map(([weight]) => weight));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('gives weights or an InputError, whatever the text', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'019,;" \n-.a\x1b') }), (text) => {
      let outcome;
      try {
        outcome = read(text).every((weight) => Number.isInteger(weight) && weight > 0);
      } catch (error) {
        outcome = error.name === 'InputError' && !error.message.includes('\x1b');
      }
      expect(outcome).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('reads a list that a spreadsheet saved as one cell', () =>
  expect(read('"1, 2,3"\n')).toEqual([1, 2, 3]));

it('reads whole numbers that were saved with a decimal point', () =>
  expect(read('7.0,20.00,3')).toEqual([7, 20, 3]));

it('passes over a title, and says so', () => {
  const host = scriptedHost({ bag: 'Weights of bag X,,\n\n1,2,3' });
  expect(readBag('bag', host)).toEqual([1, 2, 3]);
  expect(host.said).toEqual(['bag:1: read as a title, since it has no number']);
});

it.each([
  ['1,2,-3', "bag.csv:1: item 3 '-3' is not strictly positive"],
  ['1\r\n0', "bag.csv:2: item 2 '0' is not strictly positive"],
  ['67abc', "bag.csv:1: item 1 '67abc' is not an integer"],
  ['2,1.5', "bag.csv:1: item 2 '1.5' is not an integer"],
  ['1.000', "item 1 '1.000' could be in thousands"],
  ['0.0', 'is not strictly positive'],
  ['\n\r\n\r""\n0', 'bag.csv:5: item 1'],
  ['1e3', "item 1 '1e3' is not an integer"],
  ['"1,5";"2"', "item 1 '1,5' is not an integer"],
  ['"1,200,300"', "item 1 '1,200,300' is not an integer"],
  ['ten,2\n3', "item 1 'ten' is not an integer"],
  ['words\nalone', "item 1 'words' is not an integer"],
  ['Bag 1\n5,6', 'bag.csv:1: if this line is a title, remove it'],
  ['1000000001', 'is over the limit of 1,000,000,000'],
  [' ,\n', 'bag.csv: the file is empty'],
])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));

it('names ten bad items, and counts the rest', () => {
  expect(() => read('0,'.repeat(13))).toThrow(
    /item 10 '0' is not strictly positive\nbag.csv: and 3 more/,
  );
});

it('refuses more pebbles than the limit', () => {
  expect(() => read('1,'.repeat(2_000_001))).toThrow('a bag may hold at most 2,000,000 pebbles');
});
