import { cairn, PLAY_PEBBLES, scratchFolder } from '@cairn/launcher/testing';
import { parse } from 'csv-parse/sync';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

let files, record, good, bad;
beforeAll(async () => {
  const out = scratchFolder();
  await cairn([...PLAY_PEBBLES, '--players', '2', '--local', '--seed', 'cairn', '--out', out]);
  files = Object.fromEntries(
    readdirSync(out).map((file) => [file, readFileSync(join(out, file), 'utf8')]),
  );
  [record, good] = [files['match.jsonl'], files['player1_output.txt']];
  bad = good.replace(/to bag [ABC]/, 'to bag X');
});

const run = (folder, ...args) => cairn(args, { cwd: scratchFolder(folder) });

describe('a record', () => {
  it.each(['.', 'match.jsonl'])(
    'passes as %s, with its files, also with a BOM and CRLF',
    async (path) => {
      const windows = Object.entries(files).map(([file, text]) => [
        file,
        `\ufeff${text.replaceAll('\n', '\r\n')}`,
      ]);
      for (const folder of [files, Object.fromEntries(windows)]) {
        expect(await run(folder, 'verify', path)).toMatchObject({
          status: 0,
          stdout: expect.stringMatching(/^pass: .*won by player\d.*2 files beside it agree\n$/),
        });
      }
    },
  );

  it('fails at the line that was changed', async () => {
    const changed = record
      .split('\n')
      .map((line, at) => (at === 9 ? line.replace(/\d+\]/, '999]') : line));
    expect(await run({ 'copy.jsonl': changed.join('\n') }, 'verify', 'copy.jsonl')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^copy.jsonl:10: WRONG_CHANCE: .*\nfail: 1 breach\n$/),
    });
  });

  it('fails when a file beside it says something else, or more', async () => {
    const folder = {
      ...files,
      'player1_output.txt': bad,
      'player2_output.txt': `${files['player2_output.txt']}more`,
    };
    const { status, stdout } = await run(folder, 'verify', '.', '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout).breaches).toMatchObject([
      { file: 'player1_output.txt', line: 21, rule: 'AGREES_WITH_RECORD' },
      { file: 'player2_output.txt', message: "the file says 'more', but the record gives no more" },
    ]);
  });

  it('is replayed up to its first breach', async () => {
    const whole = await run(files, 'replay', '.');
    expect(whole.stdout).toMatch(
      /seed cairn\nplayer1 \(odds\), player2 \(odds\)\n\nplayer\d has drawn a first hand from bag .*\(weight 100\)\n\nplayer\d has won\n/s,
    );
    const cut = await run(
      { 'match.jsonl': record.split('\n').slice(0, 4).join('\n') },
      'replay',
      'match.jsonl',
    );
    expect(cut).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('has discarded'),
      stderr: expect.stringContaining('match.jsonl:4: CUT_SHORT'),
    });
  });
});

it("checks another program's files, named one by one or as a folder", async () => {
  const folder = { 'a/Player1_Output.txt': good, 'b/log.txt': bad };
  expect((await run(folder, 'verify', 'a')).status).toBe(0);
  expect(await run(folder, 'verify', 'b/log.txt')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('b/log.txt:21: WHITE_BAG: '),
  });
});

it.each([
  ['gone', 'gone: no such file'],
  ['empty', 'empty: there is no match.jsonl or playerN_output.txt in it'],
  ['player1_output.txt', 'player1_output.txt: no move was recognised'],
  ['match.jsonl', 'match.jsonl:1: this is not the first line of a Cairn record'],
])('cannot judge %s, which is status 2', async (path, message) => {
  const folder = { 'empty/notes.txt': '', 'player1_output.txt': 'hello', 'match.jsonl': '{}' };
  expect(await run(folder, 'verify', path)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

it("checks Colors' score.txt against its record", async () => {
  const cwd = scratchFolder({ 'start.txt': 'decks=1\nplayers=Ann,Bob\nseed=s' });
  expect(
    JSON.parse((await cairn(['play', 'colors', '--local', '--json', '--out', '.'], { cwd })).stdout)
      .seed,
  ).toBe('s');
  expect((await cairn(['verify', 'score.txt'], { cwd })).stdout).toContain(
    '1 file beside it agrees',
  );
  writeFileSync(
    join(cwd, 'score.txt'),
    readFileSync(join(cwd, 'score.txt'), 'utf8').replace(/with \d+\n$/, 'with 999'),
  );
  expect(await cairn(['verify', 'match.jsonl'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^score.txt:\d+: AGREES_WITH_RECORD/),
  });
});

it('takes the paths after the three files of --bags', async () => {
  const { stdout } = await run(
    { 'a/player1_output.txt': good, ones: '1' },
    'verify',
    '--bags',
    'ones',
    'ones',
    'ones',
    'a',
  );
  expect(stdout).toContain('a/player1_output.txt:1: PEBBLE_EXISTS');
});

it('gives each submission of a class one verdict, as a table, JSON and CSV', async () => {
  const cwd = scratchFolder({
    'class/=1+1/src/deep/player1_output.txt': good,
    'class/=1+1/__MACOSX/player1_output.txt': 'rubbish',
    'class/s10/p1.txt': '',
    'class/s2/run1/player1_output.txt': good,
    'class/s2/run2/player1_output.txt': bad,
    'class/s3/player1_output.txt': Buffer.from([0xff, 0xfe, 0x70, 0]),
    'class/Zoë\x1b[2J/match.jsonl': record,
    'class/late.zip': '',
  });
  symlinkSync('..', join(cwd, 'class/s2/run1/loop'));
  const verdicts = [
    ['=1+1', 'pass'],
    ['s2', 'fail'],
    ['s3', 'unreadable'],
    ['s10', 'missing'],
    ['Zoë\x1b[2J', 'pass'],
  ];

  const { status, stdout, stderr } = await cairn(
    ['verify', '--each', 'class', '--json', '--csv', 'marks.csv'],
    { cwd },
  );
  const { submissions } = JSON.parse(stdout);
  expect([status, stderr]).toEqual([1, expect.stringContaining('late.zip: skipped')]);
  expect(submissions.map(({ name, verdict }) => [name, verdict])).toEqual(verdicts);
  expect(submissions[1].breaches).toMatchObject([
    { file: 'class/s2/run2/player1_output.txt', line: 21, rule: 'WHITE_BAG' },
  ]);
  const csv = parse(readFileSync(join(cwd, 'marks.csv')), { bom: true, columns: true });
  expect(csv.map(({ name, verdict }) => [name, verdict])).toEqual(
    verdicts.with(0, ["'=1+1", 'pass']),
  );

  const text = (await cairn(['verify', '--each', 'class'], { cwd })).stdout;
  expect(text).toContain('2 pass, 1 fail, 1 unreadable, 1 missing');
  expect(text).toMatch(/s10 +missing.*there is p1.txt/);
  expect(text).not.toContain('\x1b');
  expect((await cairn(['verify', '--each', 'class/=1+1'], { cwd })).status).toBe(0);
});
