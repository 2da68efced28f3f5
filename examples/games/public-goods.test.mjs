import { checkGame, play } from 'cairn-games';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import game, { probes } from './public-goods.mjs';

test("it passes Cairn's checks, including those for secrets", () => {
  assert.ok(checkGame(game, probes).includes('an announcement leaks nothing'));
});

test('four play by default, and one who pays nothing beats those who pay all', async () => {
  const strategies = ['generous', 'selfish', 'generous', 'generous'];
  const { scores, winners } = await play({ game, strategies });
  assert.deepEqual(scores, [120, 220, 120, 120]);
  assert.deepEqual(winners, ['player2']);
});

test('the options set the rounds, the endowment and the multiplier', async () => {
  const options = { players: 2, rounds: 3, endowment: 10, multiplier: 1.5 };
  const { scores, turns } = await play({ game, options, strategies: ['generous'] });
  assert.deepEqual([scores, turns], [[45, 45], 6]);
});

test('a contribution is secret until the story tells the whole round', () => {
  const state = game.setup(2, undefined, { rounds: 2, endowment: 20, multiplier: 1.5 });
  const story = (events) => events.map((event) => game.text.tell(event, ['Ann', 'Bo']));
  const before = structuredClone(game.view(state, 1));
  assert.deepEqual(story(game.apply(state, 0, { contribution: 7 })), ['Ann has chosen']);
  assert.deepEqual(game.view(state, 1), before);
  assert.equal(game.view(state, 0).yourContribution, 7);
  assert.deepEqual(story(game.apply(state, 1, { contribution: 3 })), [
    'Bo has chosen',
    'Round 1: Ann paid 7, Bo paid 3. Each player gets 7.5 from the pot.',
  ]);
});
