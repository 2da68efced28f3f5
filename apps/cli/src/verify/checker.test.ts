import { Match, playLocally } from '@cairn/engine';
import { findGame, games } from '@cairn/games';
import { scratchFolder } from '@cairn/launcher/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Recording } from '../recording';
import { Checker } from './checker';

const checker = new Checker(games, {}, findGame);
const rulesIn = (checked) => checked.flatMap(({ breaches }) => breaches.map(({ rule }) => rule));

/** Records a short Pebble match between players with these names, and gives its folder. */
async function record(...names) {
  const game = findGame('pebbles', 1);
  const bag = Array.from({ length: 100 }, (_, at) => at + 1);
  const match = new Match(game, {
    matchId: 'm',
    game: 'pebbles',
    gameVersion: 1,
    seed: 's',
    seats: names.map((name) => ({ name, strategy: 'odds' })),
    config: { bags: [bag, bag, bag], maxTurns: 6 },
  });
  const folder = scratchFolder();
  const recording = new Recording(match.header, match.game, folder);
  const steps = [
    ...playLocally(
      match,
      names.map(() => game.strategies.get('odds')),
    ),
  ];
  await recording.write(match, [[...steps, { entry: match.result(), events: [] }]]);
  return folder;
}

it('writes and checks the file of a player whose name has a slash', async () => {
  const folder = await record('AC/DC', 'Zoë: 1');
  expect(readdirSync(folder).sort()).toEqual([
    'AC_DC_output.txt',
    'Zoë: 1_output.txt',
    'match.jsonl',
  ]);
  expect(checker.checkPaths([join(folder, 'AC_DC_output.txt')])).toMatchObject([
    { passed: [expect.stringContaining('2 files beside it agree')] },
  ]);
});

it("misses a player's file in a folder, but not among files that were chosen from it", async () => {
  const written = await record('player1', 'player2', 'player3');
  const copy = (...numbers) =>
    scratchFolder(
      Object.fromEntries(
        numbers.map((number) => [
          `Player ${number}.txt`,
          readFileSync(join(written, `player${number}_output.txt`)),
        ]),
      ),
    );
  const oneAndThree = (folder) => [1, 3].map((number) => join(folder, `Player ${number}.txt`));
  expect(rulesIn(checker.checkPaths([copy(1, 3)]))).toEqual(['MISSING_PLAYER']);
  expect(rulesIn(checker.checkPaths(oneAndThree(copy(1, 3))))).toEqual(['MISSING_PLAYER']);
  expect(rulesIn(checker.checkPaths(oneAndThree(copy(1, 2, 3))))).toEqual([]);
});
