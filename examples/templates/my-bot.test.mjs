import assert from 'node:assert/strict';
import { test } from 'node:test';
import choose from './my-bot.mjs';

const random = { below: () => 0, pick: (list) => list[0], shuffled: (list) => [...list] };

test('the bot plays a legal action, and counts its moves', () => {
  const legal = [{ column: 2 }, { column: 5 }];
  const { action, memory } = choose({}, { moves: 3 }, random, () => legal);
  assert.ok(legal.some(({ column }) => column === action.column));
  assert.deepEqual(memory, { moves: 4 });
});
