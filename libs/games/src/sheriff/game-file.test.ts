import { gameFrom } from '@cairn/engine';
import fc from 'fast-check';
import { sheriff } from '.';
import { planFrom, scriptedHost } from '../host.fixture';
import { readGame } from './game-file';

const read = (text) => readGame('game.in', scriptedHost({ 'game.in': text }));
const TOKENS = ['1', '2', 'Basic', 'BRIBE', '3', '0', '24', '9'];
const PLAN = {
  config: { rounds: 1, deck: [0, 24, 9] },
  names: ['player1', 'player2'],
  strategies: ['basic', 'bribed'],
};

it('reads the same game between any separators, in any letter case, under any title', () => {
  const separators = fc.array(fc.constantFrom(' ', '\t', '\n', '\r\n\r\n', ', ', ';;', '","'), {
    minLength: 8,
    maxLength: 8,
  });
  fc.assert(
    fc.property(
      separators,
      fc.constantFrom('', 'Sheriff, test 7\n', '# a comment\n\n'),
      (after, title) => {
        expect(read(title + TOKENS.map((token, at) => token + after[at]).join(''))).toEqual(PLAN);
      },
    ),
    { seed: 1 },
  );
});

it.each([
  ['', 'game.in: the file is empty'],
  ['6\n2', "game.in:1: the number of rounds must be a whole number from 1 to 5, not '6'"],
  [
    'one\n2\nbasic basic\n0',
    "game.in:1: this file has another layout, since it begins 'one 2 basic'",
  ],
  [
    "[3, 3, 11]\n['greedy', 'basic']",
    /another layout.*\n.*this layout:\n +1 +the number of rounds/,
  ],
  ['1\n8', "game.in:2: the number of players must be a whole number from 2 to 7, not '8'"],
  [
    '1\n2\nbasic wizard\n0',
    "game.in:3: sheriff has no strategy 'wizard'; it has basic, greedy, bribed",
  ],
  ['1\n3\nbasic basic\n20', "game.in:4: '20' comes after 2 strategies, but there are 3 players"],
  [
    '1\n2\nbasic basic basic\n0',
    "game.in:3: the number of cards, after 2 strategies, must be a whole number from 0 to 100,000, not 'basic'",
  ],
  ['1\n2\nbasic basic', 'game.in:3: the file ends before the number of cards'],
  ['1\n2\nbasic basic\n2\n0 10', "game.in:5: card 2, '10', is no good"],
  ['1\n2\nbasic basic\n2\n0 2.5', "card 2, '2.5', is no good"],
  ['1\n2\nbasic basic\n3\n0 1', "game.in:4: the number of cards is '3', but the file has 2"],
  ['1\n2\nbasic basic\n1\n0 1', "game.in:4: the number of cards is '1', but the file has 2"],
])('refuses %j', (text, message) => expect(() => read(text)).toThrow(message));

it('gives a game or an InputError, whatever the tokens', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...TOKENS, '\n', '-0', 'x')), (tokens) => {
      let outcome;
      try {
        outcome = read(tokens.join(' ')).names.length >= 2;
      } catch (error) {
        outcome = error.name === 'InputError';
      }
      expect(outcome).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('plans a deck from the seed when there is no file', async () => {
  const plan = (given) => planFrom(gameFrom(sheriff), given, scriptedHost({}));
  expect(await plan({ players: '2', rounds: '3' })).toEqual({
    config: { rounds: 3 },
    names: PLAN.names,
  });
  await expect(plan({ players: '8' })).rejects.toThrow(
    '--players must be a whole number from 2 to 7',
  );
  await expect(plan({ file: 'game.in', rounds: '1' })).rejects.toThrow(
    '--rounds must be left out, because game.in fixes it',
  );
});
