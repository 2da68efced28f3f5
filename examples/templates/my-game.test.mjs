import assert from 'node:assert/strict';
import { test } from 'node:test';
import game from './my-game.mjs';

test('a player cannot take more stones than there are', () => {
  assert.deepEqual(game.actions({ stones: 2, toMove: 0 }, 0), [{ take: 1 }, { take: 2 }]);
});

test('the players take turns, and whoever takes the last stone wins', () => {
  const state = { stones: 5, toMove: 0 };
  game.apply(state, 0, { take: 2 });
  assert.equal(game.winners(state), undefined);
  assert.deepEqual(game.waiting(state), [1]);
  game.apply(state, 1, { take: 3 });
  assert.deepEqual(game.winners(state), [1]);
});
