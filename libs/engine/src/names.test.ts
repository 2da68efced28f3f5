import { botName, foldName, readName } from './names';

const flag = (region) =>
  String.fromCodePoint(0x1f3f4, ...[...region].map((c) => 0xe0000 + c.charCodeAt(0)), 0xe007f);

it.each([
  ['  Ann \t Lee ', 'Ann Lee'],
  ['Zoe\u0308', 'Zoë'],
  ['<b>=1+1', '<b>=1+1'],
  ['👩‍🏫', '👩‍🏫'],
  ...['gbeng', 'gbsct', 'gbwls'].map((region) => Array(2).fill(`Ann ${flag(region)}`)),
])('reads %j as %j', (typed, name) => expect(readName(typed)).toBe(name));

it.each([
  '',
  ' ',
  '\u200d',
  '\x1b[2J',
  'a\u202eb',
  'a\u200bb',
  '\ud800',
  flag('hidden text'),
  flag('gbsct').slice(0, -2),
  'x'.repeat(33),
  botName('Crowd', 1),
])('refuses %j', (typed) => expect(() => readName(typed)).toThrow(/^a name (has|cannot)/));

it('counts names as one that differ only in case, width or invisible marks', () =>
  expect(new Set(['ann', 'ANN', 'Ａnn', 'a\u200dnn'].map(foldName)).size).toBe(1));

it('tells flags apart', () => expect(foldName(flag('gbsct'))).not.toBe(foldName(flag('gbwls'))));
