import { cairn, PLAY_PEBBLES, scratchFolder, until } from '@cairn/launcher/testing';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOtherProcess } from '../io/processes';

const STARTERS = join(__dirname, '../../../../examples/bots');
const SHERIFF = ['play', 'sheriff', '--players', '3', '--rounds', '2', '--seed', 's'];
const NONE = { timeout: 0, crash: 0, illegal: 0 };
const READY = `read hello; echo '{"type":"ready"}'`;

async function play(args, files = {}) {
  const cwd = scratchFolder(files);
  const { status, stdout, stderr } = await cairn([...args, '--local', '--json', '--out', 'out'], {
    cwd,
  });
  const read = (file) => readFileSync(join(cwd, 'out', file), 'utf8');
  return { cwd, status, stderr, read, result: stdout && JSON.parse(stdout) };
}

it.each([
  [SHERIFF, join(STARTERS, 'starter.mjs')],
  [
    ['play', 'two-thirds', '--players', '3', '--seed', 's'],
    `exec:python3 ${join(STARTERS, 'starter.py')}`,
  ],
])('has a starter bot play %j with no fault, and the same for the same seed', async (args, bot) => {
  const [one, again] = await Promise.all([1, 2].map(() => play([...args, '--strategy', bot])));
  expect(one.result.players.map(({ faults }) => faults)).toEqual([NONE, NONE, NONE]);
  expect(one.read('seat1_stderr.txt')).toMatch(/^(move|turn) 0: .*\n(move|turn) 1: /);
  expect(again.result.players).toEqual(one.result.players);
  expect((await cairn(['verify', 'out'], { cwd: one.cwd })).status).toBe(0);
});

const moduleOf = (body) => ['./bot.mjs', { 'bot.mjs': `export default (view) => { ${body} }` }];

it.concurrent.each([
  ['spins', 'timeout', 'no answer within 200 ms', ...moduleOf('for (;;);')],
  ['throws', 'crash', "it threw 'Error: oops'", ...moduleOf("throw new Error('oops')")],
  ['cannot be loaded', 'crash', 'SyntaxError', './bot.mjs', { 'bot.mjs': 'export default (' }],
  ['is no command', 'crash', 'not found', 'exec:no-such-program'],
  ['exits', 'crash', 'status 3', `exec:${READY}; exit 3`],
  [
    'floods its output',
    'illegal',
    'BAD_LINE|over 1,048,576 bytes|over 10,000 lines',
    `exec:${READY}; yes`,
  ],
  ['writes one endless line', 'illegal', 'over 1,048,576 bytes', `exec:${READY}; cat /dev/zero`],
  ['floods its standard error', 'timeout', 'no answer', `exec:${READY}; yes >&2`],
  [
    'forgets the action',
    'illegal',
    'BAD_ACTION: its answer has no "action"',
    ...moduleOf('return { bag: [] }'),
  ],
  [
    'leaves out a field',
    'illegal',
    'BAD_ACTION: .*bribe',
    ...moduleOf('return { action: { bag: [], declare: 0 } }'),
  ],
  [
    'nests 20,000 arrays',
    'illegal',
    'BAD_ACTION: .*200 levels deep',
    ...moduleOf("return { action: JSON.parse('['.repeat(20000) + ']'.repeat(20000)) }"),
  ],
  [
    'breaks a rule',
    'illegal',
    'BRIBE_TOO_HIGH: this seat can offer 0 to 80 coins',
    ...moduleOf('return { action: { bag: [], declare: 0, bribe: 81 } }'),
  ],
])(
  'gives the default action to a bot that %s, and stops asking it',
  async (_, fault, cause, bot, files = {}) => {
    const timeout = fault === 'timeout' ? ['--move-timeout', '200'] : ['--move-timeout', '20000'];
    const { cwd, status, stderr, read, result } = await play(
      [...SHERIFF, ...timeout, '--strategy', 'basic,basic', '--strategy', bot],
      files,
    );
    expect([status, result.players.map(({ faults }) => faults)]).toEqual([
      0,
      [undefined, undefined, { ...NONE, [fault]: 3 }],
    ]);
    expect(stderr).toMatch(
      new RegExp(`player3 .* at turn 0: .*(${cause}).*\\n.*cairn replay out --seat 2 --turn 0`),
    );
    expect(read('match.jsonl').match(/"seat":\d(?=.*"fault")/g)).toEqual(Array(6).fill('"seat":2'));
    if (existsSync(join(cwd, 'out/seat2_stderr.txt')))
      expect(read('seat2_stderr.txt').length).toBeLessThanOrEqual(2 ** 20);
    expect((await cairn(['verify', 'out'], { cwd })).status).toBe(0);
  },
);

it('goes on asking a bot that never has three faults in a row', async () => {
  const bot = `export default ({ hand }, turn = 0) => ({ action: { discard: turn % 3 < 2 ? 999 : hand[0] }, memory: turn + 1 })`;
  const { result } = await play(
    [
      ...PLAY_PEBBLES,
      '--players',
      '1',
      '--max-turns',
      '9',
      '--seed',
      's',
      '--strategy',
      './bot.mjs',
    ],
    { 'bot.mjs': bot },
  );
  expect(result.players[0].faults).toEqual({ ...NONE, illegal: 6 });
});

it('counts one slow move as one fault', async () => {
  const bot = `export default async ({ hand }, wait = 1500) => {
    await new Promise((resolve) => setTimeout(resolve, wait));
    return { action: { discard: hand[0] }, memory: 0 };
  }`;
  const { result } = await play(
    [
      ...PLAY_PEBBLES,
      '--players',
      '1',
      '--max-turns',
      '4',
      '--move-timeout',
      '700',
      '--strategy',
      './bot.mjs',
    ],
    { 'bot.mjs': bot },
  );
  expect(result.players[0].faults).toEqual({ ...NONE, timeout: 1 });
});

it('stops cleanly on Ctrl-C while a bot thinks, and blames it for nothing', async () => {
  const cwd = scratchFolder();
  const bot = `exec:${READY}; read act; touch asked; sleep 100`;
  const command = cairn(
    [
      ...SHERIFF,
      '--local',
      '--json',
      '--out',
      'out',
      '--move-timeout',
      '100000',
      '--strategy',
      `basic,${bot}`,
    ],
    { cwd },
  );
  await until('it is asked', () => existsSync(join(cwd, 'asked')));
  command.child.kill('SIGINT');
  expect(JSON.parse((await command).stdout)).toMatchObject({
    status: 'stopped',
    players: [{}, { faults: NONE }, {}],
  });
  expect((await cairn(['verify', 'out'], { cwd })).status).toBe(0);
});

it('counts a faulty bot as late in Two Thirds, even with no deadline', async () => {
  const args = [
    'play',
    'two-thirds',
    '--players',
    '3',
    '--deadline',
    '0',
    '--strategy',
    'level-1,level-2,./bot.mjs',
  ];
  const { result } = await play(args, moduleOf('return { action: { late: true } }')[1]);
  expect(result.rounds[0].picks).toEqual({ player1: 33, player2: 22 });
  expect(result.players[2]).toMatchObject({ points: 0, faults: { illegal: 1 } });
});

it('replays the exact lines that a bot was sent', async () => {
  const echo = `exec:${READY}; while read -r line; do printf '%s\\n' "$line" >&2; echo "$line" | sed -n 's/^{"type":"act",\\("id":[0-9]*\\).*/{\\1,"action":{"pick":9}}/p'; done`;
  const { cwd, read } = await play([
    'play',
    'two-thirds',
    '--players',
    '3',
    '--rounds',
    '2',
    '--move-timeout',
    '9000',
    '--strategy',
    `random,${echo}`,
  ]);
  const [first, second, end] = read('seat1_stderr.txt').split('\n');
  const replay = (turn) => cairn(['replay', 'out', '--seat', '1', '--turn', turn], { cwd });
  expect([(await replay('0')).stdout, (await replay('1')).stdout]).toEqual([
    `${first}\n`,
    `${second}\n`,
  ]);
  expect(JSON.parse(end)).toMatchObject({ type: 'end', outcome: { turns: 6 } });
  expect(await replay('2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it had 2 turns'),
  });
});

it('leaves nothing that a bot started behind, even after kill -9', async () => {
  const cwd = scratchFolder();
  const command = cairn(
    [...SHERIFF, '--local', '--strategy', 'basic,basic,exec:sleep 100 & echo $! >pid; wait'],
    { cwd },
  );
  const pid = await until(
    'it has started',
    () => existsSync(join(cwd, 'pid')) && Number(readFileSync(join(cwd, 'pid'))),
  );
  expect(isOtherProcess(pid)).toBe(true);
  command.child.kill('SIGKILL');
  await until('it has ended', () => !isOtherProcess(pid));
});

it.each([
  ['./gone.mjs', './gone.mjs: no such file'],
  ['bot.py', 'name any other program as exec:COMMAND'],
  ['exec:', 'takes a command'],
])('refuses the strategy %s', async (strategy, message) => {
  expect(await play([...SHERIFF, '--strategy', strategy])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
