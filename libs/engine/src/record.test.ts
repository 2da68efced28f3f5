import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { BreachError, InputError } from './errors';
import { playLocally } from './play';
import { Match } from './match';
import { RecordReader, RecordWriter } from './record';
import { toy } from './toy.fixture';

const seats = ['Ann', 'Zoë'].map((name) => ({ name, strategy: 'any' }));
const header = {
  matchId: 'm1',
  game: 'toy',
  gameVersion: 1,
  seed: 's',
  seats,
  config: { goal: 30 },
};

function play(goal = 30, moves = Infinity) {
  const match = new Match(toy, { ...header, config: { goal } });
  let text = '';
  const writer = new RecordWriter(match.header, (lines) => (text += lines));
  for (const { entry } of playLocally(match, [
    toy.strategies.get('any'),
    toy.strategies.get('any'),
  ])) {
    writer.add(entry);
    if (--moves === 0) break;
  }
  writer.add(match.result());
  return text.trimEnd().split('\n');
}

function read(lines) {
  const reader = new RecordReader((name, version) =>
    name === 'toy' && version === 1 ? toy : undefined,
  );
  try {
    Array.from(reader.steps(lines));
    return reader.current.match.end.status;
  } catch (error) {
    if (error instanceof BreachError) return `${error.rule} at ${reader.line}`;
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

const sealOf = (lines) =>
  JSON.stringify({
    sha256: createHash('sha256')
      .update(`${lines.join('\n')}\n`)
      .digest('hex'),
  });
const edit = (lines, at, change) =>
  lines.with(at, JSON.stringify({ ...JSON.parse(lines.at(at)), ...change }));

const record = play();
const body = record.slice(0, -1);

it('closes with the SHA-256 of all before it, however long', () => {
  const long = play(20_000);
  expect(long.at(-1)).toBe(sealOf(long.slice(0, -1)));
  expect(read(long)).toBe('won');
});

it('reads a match that was stopped part way', () => expect(read(play(30, 2))).toBe('stopped'));

it.each([
  ['another throw', edit(body, 1, { chance: [7] }), 'WRONG_CHANCE at 2'],
  ['another seed', edit(body, 0, { seed: 'other' }), 'WRONG_CHANCE at 2'],
  ['an illegal move', edit(body, 2, { action: { dice: 3 } }), 'DICE at 3'],
  [
    'a fault that did not get the default',
    edit(body, 2, { action: { dice: 2 }, fault: 'timeout' }),
    'NOT_THE_DEFAULT at 3',
  ],
  ['too few seats', edit(body, 0, { seats: [seats[0]] }), 'BAD_CONFIG at 1'],
  ['a malformed move', edit(body, 2, { action: 'pass' }), 'BAD_ACTION at 3'],
  ['a seat that is not there', edit(body, 1, { seat: 2 }), 'NO_SUCH_SEAT at 2'],
  ['a repeated move', body.toSpliced(1, 0, body[1]), 'TURN_ORDER at 3'],
  ['time that runs backwards', edit(body, 1, { atMs: 5 }), 'TIME_ORDER at 3'],
  ['another winner', edit(body, -1, { winners: [0, 1] }), `WRONG_RESULT at ${body.length}`],
  ['a lost last move', body.toSpliced(-2, 1), `WRONG_RESULT at ${body.length - 1}`],
  [
    'a win called a stop',
    edit(body, -1, { status: 'stopped', winners: [] }),
    `WRONG_RESULT at ${body.length}`,
  ],
  [
    'a failure',
    edit(body, -1, { status: 'failed', reason: 'why' }),
    `MATCH_FAILED at ${body.length}`,
  ],
  ['a bad configuration', edit(body, 0, { config: {} }), 'BAD_CONFIG at 1'],
  ['a line that is not JSON', body.with(2, '{"kind'), 'BAD_LINE at 3'],
])('finds %s even under a fresh seal', (_, lines, finding) => {
  expect(read([...lines, sealOf(lines)])).toBe(finding);
});

it('refuses a move after the win', () => {
  const { seat, turn } = JSON.parse(body.at(-2));
  const extra = JSON.stringify({ kind: 'act', atMs: 0, seat, turn: turn + 1, action: { dice: 1 } });
  expect(read(body.toSpliced(-1, 0, extra))).toBe(`MATCH_ENDED at ${body.length}`);
});

it('finds a record that is cut short, renamed or added to', () => {
  expect(read(record.slice(0, 3))).toBe('CUT_SHORT at 3');
  expect(read(body)).toBe(`CUT_SHORT at ${body.length}`);
  expect(read(edit(record, 0, { matchId: 'm2' }))).toBe(`WRONG_SEAL at ${record.length}`);
  expect(read([...record, record[1]])).toBe(`AFTER_SEAL at ${record.length + 1}`);
});

it('says so when it cannot judge a file', () => {
  expect(read([])).toBe('the file is empty');
  expect(read(['hello'])).toBe('this is not the first line of a Cairn record');
  expect(read(edit(record, 0, { formatVersion: 2 }))).toBe(
    'the record has format 2; this Cairn reads 1',
  );
  expect(read(edit(record, 0, { gameVersion: 2 }))).toContain(
    "this Cairn has no version 2 of 'toy'",
  );
});

it('never passes a record with one character changed', () => {
  const text = body.join('\n');
  fc.assert(
    fc.property(fc.nat(text.length - 1), fc.constantFrom(...'019"x{,-'), (at, char) => {
      fc.pre(text[at] !== char);
      const changed = text.slice(0, at) + char + text.slice(at + 1);
      expect(read([...changed.split('\n'), record.at(-1)])).not.toBe('won');
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('refuses a line that is too deep or too large to parse', () => {
  const over = (limit) => `the JSON is over the limit of ${limit}`;
  const list = (item, count) => `[${`${item},`.repeat(count)}${item}]`;
  const asEntry = (line) => read(play().with(1, line));
  expect(read(['['.repeat(1001)])).toBe(over('1,000 levels of nesting'));
  expect(asEntry('['.repeat(1001))).toBe(over('1,000 levels of nesting'));
  expect(read([list('{}', 1_000_000)])).toBe(over('1,000,000 lists, objects and fields'));
  expect(read([list('0', 7_000_001)])).toBe(over('7,000,000 values'));
  expect(asEntry(list('0', 600_001))).toBe(over('600,000 values'));
});

it('gives up on a record of blank lines', () =>
  expect(read(Array(100_001).fill(''))).toContain('limit of 100,000 blank lines in a row'));

it('does not count the brackets in a string as nesting', () => {
  const line = JSON.stringify({ ...JSON.parse(play()[0]), note: `\\"${'['.repeat(2000)}` });
  expect(read([line])).toBe('CUT_SHORT at 1');
});
