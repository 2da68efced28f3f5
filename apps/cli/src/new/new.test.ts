import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// tools/system/package.test.ts runs the commands that `cairn new` prints, from the installed package.

it.each([
  ['game', '../up', "it has '.'"],
  ['game', 'My Game', "it has 'M'"],
  ['bot', '4x4', 'it must begin with a letter'],
  ['bot', 'a'.repeat(31), 'it has more than 30 characters'],
  ['game', 'sheriff', 'a built-in game has it'],
])('refuses a %s named %s, and writes nothing', async (kind, name, cause) => {
  const cwd = scratchFolder();
  const { status, stderr } = await cairn(['new', kind, name], { cwd });
  expect(stderr).toContain(`cannot be the name: ${cause}`);
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
});

it('writes no file if any of them exists', async () => {
  const cwd = scratchFolder({ 'nim.test.mjs': 'mine' });
  const { status, stderr } = await cairn(['new', 'game', 'nim'], { cwd });
  expect(stderr).toContain('nim.test.mjs exists');
  expect([status, readdirSync(cwd)]).toEqual([2, ['nim.test.mjs']]);
  expect(readFileSync(join(cwd, 'nim.test.mjs'), 'utf8')).toBe('mine');
});

it('writes a bot that says why it cannot play a game without a list of actions', async () => {
  const cwd = scratchFolder();
  await cairn(['new', 'bot', 'any'], { cwd });
  const args = ['play', 'two-thirds', '--local', '--strategy', './any.mjs,nash', '--players', '2'];
  const { stderr } = await cairn([...args, '--move-timeout', '30000'], { cwd });
  expect(stderr).toContain('this game lists no actions');
});
