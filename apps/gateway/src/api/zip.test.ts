import { scratchFolder } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { zip } from './zip';

it('writes an archive that another program unpacks, with names that are safe on Windows', async () => {
  const files = ['a_b.txt', 'a\\b.txt', 'a:b.txt', '雪.txt'].map((name) => ({
    name,
    text: ['', name, '\n'],
  }));
  const [folder, out] = [scratchFolder({ 'all.zip': await buffer(zip(files)) }), scratchFolder()];
  execFileSync('python3', ['-m', 'zipfile', '--extract', join(folder, 'all.zip'), out]);
  expect(
    Object.fromEntries(
      readdirSync(out).map((name) => [name, readFileSync(join(out, name), 'utf8')]),
    ),
  ).toEqual({
    'a_b.txt': 'a_b.txt\n',
    '2_a_b.txt': 'a\\b.txt\n',
    '3_a_b.txt': 'a:b.txt\n',
    '雪.txt': '雪.txt\n',
  });
});

it('fails, and does not finish the archive, if a file breaks off', async () => {
  async function* text() {
    yield 'start';
    throw new Error('Redis is gone');
  }
  await expect(buffer(zip([{ name: 'a', text: text() }]))).rejects.toThrow('Redis is gone');
});
