import { cairn, PLAY_PEBBLES, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { GatewayClient } from '@cairn/client';
import { gateway as connect } from '@cairn/sdk';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment } from './deployment';

const STARTERS = join(__dirname, '../../examples/bots');
const NONE = { timeout: 0, crash: 0, illegal: 0 };
const PATIENT = ['--move-timeout', '20000'];
/** It prints each view, and its second move is illegal. */
const PEBBLE_BOT = `export default (view, turn = 0) => {
  console.log(JSON.stringify(view));
  return { action: { discard: turn === 1 ? 999 : view.hand[0] }, memory: turn + 1 };
}`;
let server, deployment, gateway, places;

beforeAll(async () => {
  server = await startTestRedis();
  deployment = new Deployment(server.url);
  const [{ started }] = await deployment.start(['gateway', 'bag', 'referee', 'player']);
  gateway = new GatewayClient(`http://127.0.0.1:${(await started).port}`);
  places = {
    '--redis': ['--redis', server.url],
    '--server': ['--server', gateway.url],
    '--local': ['--local'],
  };
});
afterAll(() => Promise.all([deployment.stop(), server.stop()]));

async function run(args, files) {
  const cwd = scratchFolder(files);
  const { stdout, stderr } = await cairn([...args, '--json', '--out', 'out'], { cwd });
  return { cwd, stderr, ...JSON.parse(stdout || '{}') };
}

describe.each(['--redis', '--server'])('with %s', (place) => {
  it('a bot and a broken one play the same Sheriff match as in-process', async () => {
    const files = {
      'bad.mjs': 'export default () => ({ action: { bag: [], declare: 20, bribe: 0 } })',
    };
    const args = [
      'play',
      'sheriff',
      '--rounds',
      '1',
      '--seed',
      's',
      ...PATIENT,
      '--strategy',
      `${STARTERS}/starter.mjs,./bad.mjs,shrewd,bribed`,
    ];
    const [there, here] = await Promise.all(
      [place, '--local'].map((where) => run([...args, ...places[where]], files)),
    );
    expect(there).toMatchObject({ mode: 'services', status: 'won', players: here.players });
    expect(there.players.map(({ faults }) => faults)).toEqual([
      NONE,
      { ...NONE, illegal: 3 },
      undefined,
      undefined,
    ]);
    expect(there.stderr).toMatch(/(ILLEGAL_DECLARATION|NOT_YOUR_MOVE): /);
    expect((await cairn(['verify', 'out'], { cwd: there.cwd })).status).toBe(0);
  });

  it('a bot races for pebbles, and is told why a move is refused', async () => {
    const args = [
      ...PLAY_PEBBLES,
      '--players',
      '2',
      '--max-turns',
      '40',
      '--pace',
      '20',
      ...PATIENT,
      '--strategy',
      './bot.mjs',
      ...places[place],
    ];
    const { cwd, stderr, players } = await run(args, { 'bot.mjs': PEBBLE_BOT });
    expect(players.map(({ faults }) => faults.illegal)).toEqual([1, 1]);
    expect(stderr).toMatch(/at turn 2: NOT_IN_HAND: 999 is not one of \d+, /);
    const sent = readFileSync(join(cwd, 'out/seat0_stderr.txt'), 'utf8').split('\n')[1];
    expect(
      (await cairn(['replay', 'out', '--seat', '0', '--turn', '2'], { cwd })).stdout,
    ).toContain(`"view":${sent},`);
  });

  it('a bot that spins is late in Two Thirds, and nobody waits for the deadline', async () => {
    const args = [
      'play',
      'two-thirds',
      '--players',
      '3',
      '--deadline',
      '3600',
      '--move-timeout',
      '100',
      '--strategy',
      'level-1,level-2,./spin.mjs',
    ];
    const { status, players } = await run([...args, ...places[place]], {
      'spin.mjs': 'export default () => { for (;;); }',
    });
    expect([status, players[2]]).toMatchObject([
      expect.stringMatching(/won|draw/),
      { points: 0, faults: { timeout: 1 } },
    ]);
  });
});

it("has the Python bot and a built-in strategy finish somebody's table", async () => {
  const { key, table } = await gateway.call('createTable', {
    name: 'open house',
    game: 'two-thirds',
    options: { players: 3, rounds: 3 },
    paceMs: 0,
  });
  const visit = (name, strategy) =>
    run([
      'bot',
      '--server',
      gateway.url,
      '--table',
      table.name,
      '--name',
      name,
      ...PATIENT,
      '--strategy',
      strategy,
    ]);
  const python = visit('Monty', `exec:python3 ${STARTERS}/starter.py`);
  await until(
    'it is ready',
    async () => (await gateway.call('table', { name: table.name })).players[0]?.ready,
  );
  const [guest, builtIn] = await Promise.all([python, visit('Levi', 'level-1')]);

  expect(guest).toMatchObject({
    matchId: table.matchId,
    name: 'Monty',
    seat: 0,
    turns: 6,
    winners: ['Monty'],
    faults: NONE,
  });
  expect(builtIn).toMatchObject({ seat: 1, winners: ['Monty'] });
  expect(readFileSync(join(guest.cwd, 'out/seat0_stderr.txt'), 'utf8')).toMatch(/^turn 2: /m);
  expect(await gateway.as(key).call('match', { matchId: table.matchId })).toMatchObject({
    status: 'won',
  });
});

it('lets no caller name a command, claim a false fault, or open a match with a bot of their own', async () => {
  const refusalOf = (call) => call.catch(({ refused }) => refused);
  const create = (order) =>
    gateway.call('createMatch', { game: 'pebbles', paceMs: 1000, ...order });
  expect(await refusalOf(create({ strategies: ['exec:true'] }))).toBe('BAD_INPUT');
  expect(await refusalOf(create({ strategies: ['bot'], open: true }))).toBe('BAD_INPUT');

  const { matchId, tickets } = await create({ strategies: ['bot', 'odds'] });
  const seat = gateway.as(tickets[0]);
  await until('it may move', async () => (await seat.call('view', { matchId })).turn !== null);
  expect(
    await refusalOf(
      seat.call('move', { matchId, turn: 1, action: { discard: 999 }, fault: 'crash' }),
    ),
  ).toBe('NOT_THE_DEFAULT');
});

it('lets a program play a seat through the package', async () => {
  const { matchId, tickets } = await connect(gateway.url).call('createMatch', {
    game: 'two-thirds',
    options: { players: 2, rounds: 2 },
    strategies: ['bot', 'nash'],
  });
  const seat = connect(gateway.url).as(tickets[0]);
  let last;
  for await (last of seat.watch(matchId))
    if (last.turn !== null)
      await seat.call('move', { matchId, turn: last.turn, action: { pick: 50 } });
  expect(last.end).toMatchObject({ winners: ['player2'], turns: 4 });
});
