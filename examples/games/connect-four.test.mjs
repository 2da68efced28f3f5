import { checkGame, simulate } from 'cairn-games';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import game from './connect-four.mjs';

/** Plays the columns in turn, and checks that the match does not end early. */
function after(columns) {
  const state = game.setup();
  for (const column of columns) {
    assert.equal(game.winners(state), undefined);
    game.apply(state, game.waiting(state)[0], { column: Number(column) });
  }
  return state;
}

test("it passes Cairn's checks", () => {
  assert.ok(checkGame(game).includes('a match ends'));
});

test('four in a row, a column or either diagonal win', () => {
  assert.deepEqual(game.winners(after('4455667')), [0]);
  assert.deepEqual(game.winners(after('17172737')), [1]);
  assert.deepEqual(game.winners(after('12233434474')), [0]);
  assert.deepEqual(game.winners(after('76655454414')), [0]);
});

test('a full column is no action, and a full board is a draw', () => {
  assert.deepEqual(game.actions(after('111111'))[0], { column: 2 });
  assert.deepEqual(game.winners(after('1324576'.repeat(6))), []);
});

test('each column of the picture has its action and a title', () => {
  const svg = game.picture(after('33'));
  const actions = [...svg.matchAll(/data-action='(.*?)'/g)].map(([, json]) => JSON.parse(json));
  assert.deepEqual(actions, game.actions(game.setup()));
  assert.match(svg, /<title>Column 3, from the bottom: red, yellow, empty/);
});

test('the careful strategy wins if it can, blocks if it must, and beats random play', async () => {
  const choice = (columns) =>
    game.strategies.careful(after(columns), undefined, { pick: (list) => list[0] }).action;
  assert.deepEqual(choice('767676'), { column: 7 });
  assert.deepEqual(choice('76767'), { column: 7 });
  const strategies = ['random', 'careful'];
  const { players } = await simulate({ game, strategies, games: 20, seed: 'test' });
  assert.ok(players[1].wins >= 15);
});
