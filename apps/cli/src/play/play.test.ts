import { cairn, PLAY_PEBBLES, scratchFolder, until } from '@cairn/launcher/testing';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const USUAL = Array.from({ length: 100 }, (_, at) => at + 1).join();
const LOCAL = [...PLAY_PEBBLES, '--players', '3', '--local'];
const ENDLESS = [
  ...PLAY_PEBBLES,
  '--players',
  '2',
  '--strategy',
  'random',
  '--max-turns',
  '0',
  '--pace',
  '1',
  '--out',
  'o',
];
const read = (...path) => readFileSync(join(...path), 'utf8');
const size = (...path) => statSync(join(...path), { throwIfNoEntry: false })?.size ?? 0;

it('plays on services of its own, and writes files that verify', async () => {
  const cwd = scratchFolder();
  const { status, stdout, stderr } = await cairn([...PLAY_PEBBLES, '--players', '3', '--json'], {
    cwd,
  });
  const result = JSON.parse(stdout);
  expect([status, stderr]).toEqual([0, '']);
  expect(Object.keys(result)).toEqual([
    'matchId',
    'game',
    'seed',
    'status',
    'winners',
    'turns',
    'players',
    'bags',
    'seconds',
    'mode',
    'workers',
    'out',
  ]);
  expect(result).toMatchObject({
    status: 'won',
    mode: 'services',
    seed: expect.stringMatching(/^[\da-f]{32}$/),
    out: `out/${result.matchId}`,
  });
  expect(result.workers).toBeGreaterThan(0);
  expect(Object.keys(result.bags)).toEqual([...'XYZABC']);
  for (const { name } of result.players) {
    const closing =
      name === result.winners[0]
        ? `${name} has won`
        : `${name} stops: ${result.winners[0]} has won`;
    expect(read(cwd, result.out, `${name}_output.txt`).endsWith(`\n${closing}\n`)).toBe(true);
  }
  expect((await cairn(['verify', result.out, '--strict'], { cwd })).status).toBe(0);
});

it('plays the same match from the same seed', async () => {
  const cwd = scratchFolder();
  const { stdout } = await cairn([...LOCAL, '--seed', 'cairn', '--out', 'a'], { cwd });
  await cairn([...LOCAL, '--seed', 'cairn', '--out', 'b'], { cwd });
  await cairn([...LOCAL, '--seed', 'other', '--out', 'c'], { cwd });
  expect(stdout).toMatch(
    /^player\d has won\n {2}hand: +(\d+, ){9}\d+\n {2}after: +[\d,]+ turns\n {2}output: a\n$/,
  );
  expect(read(cwd, 'b/player1_output.txt')).toBe(read(cwd, 'a/player1_output.txt'));
  expect(read(cwd, 'c/player1_output.txt')).not.toBe(read(cwd, 'a/player1_output.txt'));
});

it('repeats the strategies round the table', async () => {
  const cwd = scratchFolder();
  await cairn(
    [
      ...LOCAL,
      '--players',
      '5',
      '--strategy',
      'Greedy, odds',
      '--strategy',
      'random',
      '--max-turns',
      '1',
      '--out',
      '.',
    ],
    { cwd },
  );
  const { seats } = JSON.parse(read(cwd, 'match.jsonl').split('\n')[0]);
  expect(seats.map(({ strategy }) => strategy)).toEqual([
    'greedy',
    'odds',
    'random',
    'greedy',
    'odds',
  ]);
});

it('plays in-process, and says how to get Redis, when there is none', async () => {
  const cwd = scratchFolder();
  const { stdout, stderr } = await cairn([...PLAY_PEBBLES, '--players', '1', '--json'], {
    cwd,
    env: { PATH: cwd, XDG_CACHE_HOME: cwd },
  });
  expect(JSON.parse(stdout)).toMatchObject({ status: 'won', mode: 'local', workers: 0 });
  expect(stderr).toMatch(/apt install redis-server.*docker compose up/s);
});

describe('the questions', () => {
  const ask = (input) => {
    const cwd = scratchFolder({ 'my bag.txt': USUAL });
    return cairn(['play', 'pebbles', '--local'], { cwd, input, env: { HOME: cwd } });
  };

  it('are answered from a pipe, with paths that are quoted, padded or start with ~', async () => {
    const { status, stdout, stderr } = await ask(
      '\ufefftwo\r\n2\r\n"my bag.txt"\r\n  my bag.txt \r\n~/my bag.txt',
    );
    expect([status, stdout]).toEqual([0, expect.stringContaining('has won')]);
    expect(stderr.match(/How many players\?/g)).toHaveLength(2);
  });

  it.each(['E\n', '2\n e \n', '2\nmy bag.txt\n', ''])('end with status 0 on %j', async (input) => {
    expect(await ask(input)).toMatchObject({ status: 0, stdout: '' });
  });

  it('do not keep the command waiting for the end of input', async () => {
    const command = cairn([...PLAY_PEBBLES, '--local'], { cwd: scratchFolder(), input: null });
    command.child.stdin.write('1\n');
    expect((await command).status).toBe(0);
  });
});

it.each([
  [['--bags', 'gone', 'gone', 'gone'], 'gone: no such file or directory'],
  [['--bags', '.', '.', '.'], '.: it is a folder, not a file'],
  [['--bags', 'wide', 'wide', 'wide'], 'wide: it is not UTF-8 text; save it as UTF-8'],
  [['--bags', '/dev/zero', '/dev/zero', '/dev/zero'], '/dev/zero: it is over the limit of 32 MiB'],
  [['--bags', 'escape', 'escape', 'escape'], "escape:1: item 2 '\\u{1b}[2J' is not an integer"],
  [['--strategy', 'constructor'], "no strategy 'constructor'; it has odds, greedy, random"],
  [['--strategy', 'odds,odds'], '--strategy names 2 strategies, for a match of 1'],
  [['--workers', '0'], '--workers must be a whole number from 1 to 64'],
  [['--local', '--redis', 'redis://127.0.0.1:1'], 'leave out --local or --redis'],
  [['--redis', 'localhost'], 'a Redis URL looks like'],
  [['--colour'], "unknown option '--colour'"],
])('refuses %j with status 2, and writes nothing', async (args, message) => {
  const cwd = scratchFolder({
    wide: Buffer.from(`\ufeff${USUAL}`, 'utf16le'),
    escape: '1,\x1b[2J',
  });
  const play = args[0] === '--bags' ? ['play', 'pebbles'] : PLAY_PEBBLES;
  const { status, stdout, stderr } = await cairn([...play, '--players', '1', ...args], { cwd });
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(join(cwd, 'out'))).toBe(false);
});

it.each([['--help'], ['--version'], ['play', 'pebbles', '--help']].map((args) => [args]))(
  'answers %j on standard output',
  async (args) => {
    expect(await cairn(args)).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^Usage: cairn|^\d+\.\d+\.\d+\n$/),
      stderr: '',
    });
  },
);

describe('the output folder', () => {
  it("loses Cairn's earlier files and no others", async () => {
    const cwd = scratchFolder({ 'notes.txt': 'mine', 'player9_output.txt': 'mine' });
    await cairn([...LOCAL, '--out', '.'], { cwd });
    await cairn([...LOCAL, '--players', '1', '--out', '.'], { cwd });
    expect(readdirSync(cwd)).toEqual([
      'match.jsonl',
      'notes.txt',
      'player1_output.txt',
      'player9_output.txt',
    ]);
    expect((await cairn(['verify', '.'], { cwd })).status).toBe(0);
  });

  it("is refused when a file in the way is somebody else's", async () => {
    const cwd = scratchFolder({ 'player2_output.txt': 'mine' });
    expect(await cairn([...LOCAL, '--out', '.'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('player2_output.txt: not replaced'),
    });
    expect([readdirSync(cwd), read(cwd, 'player2_output.txt')]).toEqual([
      ['player2_output.txt'],
      'mine',
    ]);
  });

  it('gives a clear error when it cannot be written', async () => {
    expect(
      await cairn([...LOCAL, '--out', 'file/o'], { cwd: scratchFolder({ file: '' }) }),
    ).toMatchObject({
      status: 1,
      stderr: 'cairn: cannot write to file/o: not a directory\n',
    });
  });
});

it.each([[[]], [['--local']]])(
  'grows the files while it runs, and closes them on Ctrl-C, with %j',
  async (args) => {
    const cwd = scratchFolder();
    const command = cairn([...ENDLESS, ...args], { cwd });
    await until('the files grow', () => size(cwd, 'o/player1_output.txt') > 5000);
    command.child.kill('SIGINT');
    expect(await command).toMatchObject({
      status: 130,
      stdout: expect.stringContaining('no winner: the match was stopped'),
    });
    expect(read(cwd, 'o/player2_output.txt')).toMatch(/player2 stops: no winner\n$/);
    expect((await cairn(['verify', 'o'], { cwd })).status).toBe(0);
  },
);
