import { InputError } from '@cairn/engine';
import fc from 'fast-check';
import { COMMANDS, parseLine } from './parse';

it.each([
  ['  NAME   Ann  Lee \r', { word: 'name', text: 'Ann Lee', options: {} }],
  ['name --me', { word: 'name', text: '--me', options: {} }],
  [
    'create Big one --players 9 --max-turns=3',
    { word: 'create', text: 'Big one', options: { players: '9', maxTurns: '3' } },
  ],
  ['22', { word: 'move', text: '22' }],
  ['Pick 22', { word: 'move', text: '22' }],
  ['turn 3 {"pick": 1}', { word: 'move', text: '{"pick": 1}', turn: 3 }],
  ['constructor', { word: 'move', text: 'constructor' }],
  [' \t', undefined],
])('reads %j', (typed, line) => expect(parseLine(typed)).toEqual(line));

it.each([
  ['join', 'type: join TABLE'],
  ['ready now', 'type: ready'],
  ['class ABC', 'type: class CODE NAME'],
  ['turn x 1', 'type: turn NUMBER MOVE'],
  ['create t --rounds', "not as '--rounds'"],
  ['create t --__proto__ x', 'an option is typed as in'],
])('explains what is wrong with %j', (typed, message) =>
  expect(() => parseLine(typed)).toThrow(message),
);

it('gives a known command, a move or an InputError for any line', () => {
  const part = fc.oneof(
    fc.constantFrom(...Object.keys(COMMANDS), 'turn', 'pick', '--', '--a', '--a=', '=', '7'),
    fc.string({ unit: 'binary', maxLength: 8 }),
  );
  const seen = new Set();
  fc.assert(
    fc.property(fc.array(part, { maxLength: 6 }), (parts) => {
      try {
        const line = parseLine(parts.join(' '));
        seen.add(line?.word);
        expect([undefined, 'move', ...Object.keys(COMMANDS)]).toContain(line?.word);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).not.toMatch(/\p{Cc}/u);
      }
    }),
    { seed: 5, numRuns: 5000 },
  );
  expect(seen.size).toBe(Object.keys(COMMANDS).length + 2);
});
