import { filesInOrder } from './file-batches';

const NAMES = ['a', 'b', 'c', 'd', 'e'];

it.each([
  [Infinity, 1],
  [12, 2],
  [0, 5],
])('yields whole files when %d characters may be kept, in %d passes', async (limit, expected) => {
  let passes = 0;
  async function* pass(append) {
    passes++;
    for (const page of [1, 2]) {
      for (const name of NAMES) append(name, `${name}${page}\n`);
      yield;
    }
  }
  const files = [];
  for (const { name, text } of filesInOrder(NAMES, pass, limit)) {
    let whole = '';
    for await (const piece of text) whole += piece;
    files.push([name, whole]);
  }
  expect([files, passes]).toEqual([NAMES.map((name) => [name, `${name}1\n${name}2\n`]), expected]);
});
