import { scratchFolder } from '@cairn/launcher/testing';
import { join } from 'node:path';
import { readLines } from '.';

it('keeps a character whole across pieces', () => {
  const line = '中'.repeat(50_000);
  expect([...readLines(join(scratchFolder({ file: line }), 'file'))]).toEqual([line]);
});
