import { cairn } from '@cairn/launcher/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deadLinks, pagesOf } from './links';

const ROOT = join(__dirname, '../..');
const PAGES = pagesOf(ROOT);

const read = (page) => readFileSync(join(ROOT, page), 'utf8');

it.each(PAGES)('has every link in %s resolve', (page) => {
  expect(deadLinks(ROOT, page)).toEqual([]);
});

it('lists every page in the README', () => {
  expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

it('has every command and setting on their page', async () => {
  const commands = (await cairn(['--help'])).stdout
    .split('Commands:')[1]
    .match(/(?<=^ {2})(?!help)\w+/gm);
  const settings = read('libs/service/src/settings.ts').match(/\b(CAIRN|REDIS)_[A-Z_]+/g);
  const names = [...commands.map((name) => `cairn ${name}`), ...settings];
  expect(names.filter((name) => !read('docs/commands.md').includes(name))).toEqual([]);
  expect(commands.length).toBeGreaterThan(10);
});
