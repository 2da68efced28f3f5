import { GameError, gameFrom } from '@cairn/engine';
import { guarded } from './guard';

const RULES = {
  name: 'toy',
  seats: { min: 1, max: 1 },
  setup: () => ({}),
  waiting: () => [0],
  actions: () => [1],
  apply: () => undefined,
  winners: () => undefined,
};
const hosted = (parts, onRefuseError) =>
  guarded({ ...gameFrom({ ...RULES, ...parts }), codeHash: 'hash' }, onRefuseError);

it('interrupts a rule that never returns, names it, and can run the next one', () => {
  const game = hosted({
    apply() {
      for (;;);
    },
  });
  const apply = () => game.apply({}, 0, 1);
  // On a busy machine, the first timeouts count as pauses of the process.
  const errors = [apply, apply, apply].map((call) => {
    try {
      return call();
    } catch (error) {
      return error;
    }
  });
  expect(errors.find((error) => error instanceof GameError).message).toBe(
    "in apply (seat 0, action '1') of toy: it did not return within 500 ms",
  );
  expect(game.waiting({})).toEqual([0]);
});

it.each([
  ['view', () => ({ seen: new Set() }), /view\.seen/],
  ['actions', () => [new Map()], /actions\.0 is a Map/],
  ['picture', () => 7, /must give a string/],
  ['picture', () => 'x'.repeat(2 ** 20 + 1), /over the limit of 1,048,576/],
])('refuses a result of %s that cannot be sent', (part, method, problem) => {
  expect(() => hosted({ [part]: method })[part]({}, 0)).toThrow(problem);
});

it('gives the message of an error in refuse to the operator, and not to the player', () => {
  const errors = [];
  const refuse = () => {
    throw new Error('the next card is an ace');
  };
  const { reason } = hosted({ refuse }, (error) => errors.push(error.message)).refuse({}, 0, 1);
  expect(reason).toBe('the rules cannot read that action');
  expect(errors).toEqual([expect.stringContaining('the next card is an ace')]);
});
