import { gridMap } from '@cairn/games';
import { scratchFolder, until } from '@cairn/launcher/testing';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { deadLinks, pagesOf } from './links';

const ROOT = join(__dirname, '../..');
const BAG = 'node_modules/cairn-games/examples/pebbles/1-to-100.csv';
const CAIRN = 'node_modules/.bin/cairn';

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd })).stdout;

async function installAndUse(source) {
  const cwd = scratchFolder({
    'package.json': '{}',
    'bot.mjs': 'export default ({ hand }) => ({ action: { discard: hand[0] } })',
  });
  await run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  expect(readdirSync(join(cwd, 'node_modules')).filter((name) => name[0] !== '.')).toEqual([
    'cairn-games',
  ]);

  const installed = join(cwd, 'node_modules/cairn-games');
  expect(pagesOf(installed)).toEqual(pagesOf(ROOT));
  expect(pagesOf(installed).flatMap((page) => deadLinks(installed, page))).toEqual([]);
  // Compiled code that one version of Node has cached can crash another.
  expect(
    readdirSync(join(installed, 'dist')).filter((name) => !/^web$|^\.built$|\.js$/.test(name)),
  ).toEqual([]);
  expect(await run(cwd, CAIRN, 'grid', '3', '2')).toBe(gridMap(3, 2));

  const pebbles = ['pebbles', '--players', '2', '--bags', BAG, BAG, BAG, '--json'];
  expect(JSON.parse(await run(cwd, CAIRN, 'play', ...pebbles))).toMatchObject({
    status: 'won',
    mode: 'services',
  });
  const { players } = JSON.parse(
    await run(
      cwd,
      CAIRN,
      'simulate',
      ...pebbles,
      '--games',
      '2',
      '--workers',
      '2',
      '--strategy',
      'odds,./bot.mjs',
    ),
  );
  expect(players[1].faults.crash).toBe(0);

  const serve = spawn(CAIRN, ['serve', '--port', '0', '--tcp-port', '0'], { cwd });
  let said = '';
  serve.stdout.on('data', (text) => (said += text));
  try {
    const [url] = await until('it serves', () => /http:\S+\d/.exec(said));
    const [, script] = /src="(.*?)"/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  } finally {
    serve.kill();
    await once(serve, 'close');
  }
}

it('installs from a tarball, with no dead link in its docs, and there plays, simulates and serves the page', async () => {
  const folder = scratchFolder();
  await run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  await installAndUse(join(folder, readdirSync(folder)[0]));
});

// npm installs the whole workspace afresh for this, from the last commit.
const slow = process.env['CAIRN_TEST_GIT_INSTALL'] ? it : it.skip;
slow(
  'does the same from a git URL (skipped unless CAIRN_TEST_GIT_INSTALL is set)',
  () => installAndUse(`git+${pathToFileURL(ROOT)}`),
  400_000,
);
