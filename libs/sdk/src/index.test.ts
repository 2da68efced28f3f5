import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(__dirname, '../../..');

function run(program) {
  const cwd = scratchFolder(program);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/cairn-games'));
  return {
    cwd,
    stdout: execFileSync(process.execPath, Object.keys(program), { cwd, encoding: 'utf8' }),
  };
}

it("runs the program on Monsters' page, whose record verifies", async () => {
  const [, source] = /```js\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'docs/games/monsters.md'), 'utf8'),
  );
  const { cwd, stdout } = run({ 'example.mjs': source });
  expect(stdout).toBe('Lexington falls at 360 ms\n');
  expect((await cairn(['verify', 'match.jsonl'], { cwd })).status).toBe(0);
});

it('can be required', () => {
  const source =
    "const { gridMap, playMonsters } = require('cairn-games'); console.log(playMonsters({ map: gridMap(1, 1), monsters: 3 }).neverLanded);";
  expect(run({ 'example.cjs': source }).stdout).toBe('1\n');
});
