import { cairn } from '@cairn/launcher/testing';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = join(__dirname, '../..');
const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((name) =>
  name.endsWith('.md'),
);
const PAGES = ['README.md', ...inDocs.map((name) => `docs/${name}`)];

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it.each(PAGES)('has every link in %s resolve', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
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
