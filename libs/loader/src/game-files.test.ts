import { scratchFolder } from '@cairn/launcher/testing';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listGameFiles } from './game-files';
import { readSources } from './sources';

const GAME = 'export default defineGame({});\n';

it('lists the games of a folder, and leaves out tests, helpers and other files', () => {
  const folder = scratchFolder({
    'b.mjs': `import { rows } from './board.mjs';\n${GAME}`,
    'b-2.MJS': `import first from './b.mjs';\n${GAME}`,
    'a.ts': GAME,
    'board.mjs': 'export const rows = 6;',
    'b.test.mjs': `import game from './b.mjs';`,
    '_draft.mjs': GAME,
    '._b.mjs': '',
    'README.md': '',
    'old/c.mjs': GAME,
  });
  const files = listGameFiles([folder, join(folder, 'a.ts')]);
  expect(files.map((file) => basename(file))).toEqual(['a.ts', 'b-2.MJS', 'b.mjs']);
  expect(() => listGameFiles([join(folder, 'README.md')])).toThrow('README.md: a game is a .mjs');
});

it('gives code another hash when an imported file changes, but not when it moves or gets other line endings', () => {
  const files = {
    'game.mjs': `import './lib/a.mjs';\n${GAME}`,
    'lib/a.mjs': `import '../game.mjs';\n`,
  };
  const onWindows = Object.entries(files).map(([name, text]) => [
    name,
    text.replaceAll('\n', '\r\n'),
  ]);
  const [one, other] = [scratchFolder(files), scratchFolder(Object.fromEntries(onWindows))];
  const hashIn = (folder) => readSources(join(folder, 'game.mjs')).hash;
  expect(hashIn(other)).toBe(hashIn(one));
  writeFileSync(join(other, 'lib/a.mjs'), 'export const rows = 7;');
  expect(hashIn(other)).not.toBe(hashIn(one));
});
