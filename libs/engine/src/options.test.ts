import fc from 'fast-check';
import { flagOf, optionHelp, optionNameOf, optionSyntax, readOptionValues } from './options';

const schemas = {
  maxTurns: { type: 'integer', description: 'turns', minimum: -5, maximum: 2000, default: 7 },
  rate: { type: 'number', description: 'a rate', minimum: 0.5 },
  board: { type: 'string', description: 'a board', enum: ['small', 'large'] },
  map: { type: 'file', description: 'a map', positional: true, excludes: ['board'] },
  bags: { type: 'files', description: 'bags' },
  wrap: { type: 'boolean', description: 'wrap', needs: 'board' },
};
const read = (given) => readOptionValues('toy', schemas, given);
function errorOf(given) {
  try {
    return read(given);
  } catch (error) {
    return error;
  }
}

it('derives the command line from the schemas', () => {
  expect(Object.entries(schemas).map(([name, each]) => optionSyntax(name, each))).toEqual([
    '--max-turns <n>',
    '--rate <x>',
    '--board <small|large>',
    '[map]',
    '--bags <files...>',
    '--wrap',
  ]);
  expect(optionHelp(schemas.maxTurns)).toBe('turns (default: 7)');
  expect(optionNameOf(flagOf('maxTurns'))).toBe('maxTurns');
});

it('converts typed text, and adds the defaults', () => {
  expect(read({ rate: ' 1.5', board: 'LARGE', bags: 'x', wrap: true })).toEqual({
    maxTurns: 7,
    rate: 1.5,
    board: 'large',
    bags: ['x'],
    wrap: true,
  });
});

it('takes a number as text or as a number, exactly within its limits', () =>
  fc.assert(
    fc.property(fc.integer({ min: -10, max: 2010 }), fc.boolean(), (number, asText) => {
      const result = errorOf({ maxTurns: asText ? `${number}` : number });
      if (number >= -5 && number <= 2000) expect(result).toEqual({ maxTurns: number });
      else expect(result.detail).toMatchObject({ field: 'maxTurns', minimum: -5, maximum: 2000 });
    }),
    {
      seed: 1,
      examples: [
        [-6, true],
        [-5, true],
        [2000, false],
        [2001, false],
      ],
    },
  ));

it.each([
  [{ maxTurns: '1.5' }, "--max-turns must be a whole number from -5 to 2,000, not '1.5'"],
  [{ rate: '' }, "--rate must be a number of at least 0.5, not ''"],
  [{ board: 'huge' }, "--board must be one of small, large, not 'huge'"],
  [{ board: 'small', map: 'a.txt' }, '--board must be left out, because a.txt fixes it'],
  [{ wrap: true }, '--wrap needs --board'],
])('refuses %j, and says which field is at fault', (given, message) => {
  const { message: said, detail } = errorOf(given);
  expect([said, `${flagOf(detail.field)} ${detail.problem}`]).toEqual([message, message]);
});

it('names the options that there are when it is given another', () => {
  expect(() => read({ constructor: 1 })).toThrow(
    "toy has no option 'constructor'; it has maxTurns, rate",
  );
});
