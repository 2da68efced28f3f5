import { BUNDLES, scratchFolder } from '@cairn/launcher/testing';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { OutputFolder } from './output-folder';

afterEach(() => jest.restoreAllMocks());

it('says that a disk is read-only when the parents of the folder are missing too', () => {
  const path = join(scratchFolder(), 'out/match');
  // A test cannot mount a disk. These are the errors that Node gives on a read-only one.
  jest.spyOn(fs, 'mkdirSync').mockImplementation((_path, options) => {
    throw new Error(options?.recursive ? 'no such file or directory' : 'read-only file system');
  });
  expect(() => new OutputFolder(path, [], new Set())).toThrow(
    `cannot write to ${path}: read-only file system`,
  );
});

/** Runs the command where no file may grow past one block, which fails a write as a full disk does. */
function withNoRoom(args, cwd) {
  const command = [process.execPath, join(BUNDLES, 'cli.js'), ...args, '--out', 'out'];
  return spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command], {
    cwd,
    encoding: 'utf8',
  });
}

it("gives one plain line when there is no room for a bot's standard error", () => {
  const args = [
    'play',
    'two-thirds',
    '--local',
    '--players',
    '2',
    '--strategy',
    'nash,exec:yes >&2',
  ];
  expect(withNoRoom(args, scratchFolder())).toMatchObject({
    status: 1,
    stderr: 'cairn: cannot write to out: file too large\n',
  });
});

it('leaves a folder that the next series can use when there is no room for the results', () => {
  const cwd = scratchFolder();
  const args = ['simulate', 'two-thirds', '--players', '7', '--games', '1', '--workers', '1'];
  expect(withNoRoom(args, cwd)).toMatchObject({
    status: 1,
    stderr: 'cairn: cannot write to out: file too large\n',
  });
  expect(fs.readdirSync(join(cwd, 'out'))).toEqual(['matches.csv', 'results.csv', 'results.json']);
  expect(fs.readFileSync(join(cwd, 'out/results.json'), 'utf8')).toBe('{"format":"cairn-series"}');
});

it('gives one plain line when a series runs out of room while its threads are playing', () => {
  const args = ['simulate', 'sheriff', '--games', '20', '--keep', 'all', '--workers', '2'];
  expect(withNoRoom(args, scratchFolder())).toMatchObject({
    status: 1,
    stderr: 'cairn: cannot write to out/match-1: file too large\n',
  });
});
