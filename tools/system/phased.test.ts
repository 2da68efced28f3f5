import { defaultNames, Match, playLocally } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { startRedis } from '@cairn/launcher';
import {
  cairn,
  localRedisServer,
  scratchFolder,
  startTestRedis,
  until,
} from '@cairn/launcher/testing';
import {
  everywhere,
  createMatch,
  keys,
  listMatches,
  QUEUE_PREFIX,
  readAsk,
  readClock,
  readHeader,
  readLog,
  readSummary,
  sendToInbox,
} from '@cairn/store';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment, metric } from './deployment';

const EXAMPLES = join(__dirname, '../../examples');
const SHERIFF = ['play', 'sheriff', '--players', '4', '--rounds', '3', '--seed', 'market'];
const sheriff = findGame('sheriff', 1);
let server, deployment, undisturbed;

const local = async (...args) =>
  JSON.parse((await cairn([...args, '--local', '--json', '--out', scratchFolder()])).stdout);
const moves = (out) =>
  readFileSync(join(out, 'match.jsonl'), 'utf8')
    .replace(/"atMs":\d+,/g, '')
    .split('\n')
    .slice(1, -2);

function header(matchId, lineUp) {
  const seats = defaultNames(lineUp.length).map((name, seat) => ({ name, strategy: lineUp[seat] }));
  return { matchId, game: 'sheriff', gameVersion: 1, seed: matchId, seats, config: { rounds: 1 } };
}

async function expectUndisturbed(match) {
  const result = await match.result();
  expect(result).toMatchObject({ status: 'won', players: undisturbed.players, exit: 0, verify: 0 });
  expect(moves(result.out)).toEqual(moves(undisturbed.out));
}

/** Starts the Sheriff match at a slow pace, and waits until it has made some moves. */
async function underWay() {
  await deployment.start(['referee', 'player']);
  const match = await deployment.play(...SHERIFF, '--pace', '100');
  await deployment.moreTurns(match.matchId, 2);
  return match;
}

beforeAll(
  async () => ([server, undisturbed] = await Promise.all([startTestRedis(), local(...SHERIFF)])),
);
afterAll(() => server.stop());
beforeEach(async () => {
  deployment = new Deployment(server.url);
  await everywhere(deployment.redis, (server) => server.flushall());
});
afterEach(() => deployment.stop());

it.each(
  [
    ['sheriff', 'sheriff/market.in'],
    ['colors', 'colors/start.txt', '--strategy', 'random,best'],
  ].map((args) => [args]),
)(
  'plays the same match of %j on services of its own as in-process',
  async ([game, file, ...options]) => {
    const args = ['play', game, join(EXAMPLES, file), ...options, '--seed', 'same'];
    const here = await local(...args);
    const there = JSON.parse((await cairn([...args, '--json', '--out', scratchFolder()])).stdout);
    expect(there).toMatchObject({
      mode: 'services',
      status: 'won',
      players: here.players,
      winners: here.winners,
      turns: here.turns,
    });
    expect(there.workers).toBeGreaterThan(0);
    expect(moves(there.out)).toEqual(moves(here.out));
    expect((await cairn(['verify', here.out, there.out])).status).toBe(0);
  },
);

it.each(['referee', 'player'])(
  'ends as an undisturbed match after kill -9 of its %s',
  async (role) => {
    const match = await underWay();
    await deployment.all(role)[0].child.stop('SIGKILL');
    expect((await readSummary(deployment.redis, match.matchId)).status).toBe('running');
    await deployment.start([role]);
    await expectUndisturbed(match);
  },
);

it('is taken over from a referee that is paused past its lease, which then writes nothing', async () => {
  const match = await underWay();
  const [paused] = deployment.all('referee');
  paused.child.signal('SIGSTOP');
  await deployment.start(['referee']);
  await deployment.moreTurns(match.matchId, 2);
  paused.child.signal('SIGCONT');
  await paused.child.line(/"refused":"LEASE_LOST"/);
  await expectUndisturbed(match);
});

it('is reloaded when Redis comes back without its last writes', async () => {
  const config = [`dir "${scratchFolder()}"`, 'dbfilename snapshot.rdb'];
  let own = await startRedis(localRedisServer(), { config });
  const restarted = new Deployment(own.url);
  const { redis } = restarted;
  try {
    await restarted.start(['referee']);
    await createMatch(redis, sheriff, header('lossy', ['basic', 'basic']));
    await until('a seat is asked', () => readAsk(redis, 'lossy', 1));
    // The snapshot has the referee's lease, but not the ask that the referee stored after it.
    await redis
      .multi()
      .hdel(keys.state('lossy'), 'ask:1')
      .persist(keys.refereeLease('lossy'))
      .exec();
    await redis.save();
    await own.child.stop('SIGKILL');
    own = await startRedis(localRedisServer(), { config, url: own.url });
    await restarted.start(['player']);
    expect(
      await until('it has ended', async () => (await readSummary(redis, 'lossy')).status === 'won'),
    ).toBe(true);
  } finally {
    await Promise.all([restarted.stop(), own.child.stop('SIGKILL')]);
  }
});

it('asks a built-in strategy again when its job is lost', async () => {
  const match = await underWay();
  await deployment.all('player')[0].child.stop();
  await until('the referee adds it', async () => {
    await deployment.redis.del(
      ...['wait', 'prioritized', 'delayed'].map((list) => `${QUEUE_PREFIX}:asks:${list}`),
    );
    return deployment
      .all('referee')[0]
      .child.lines.some((line) => /"queue":"asks".*added missing jobs/.test(line));
  });
  await deployment.start(['player']);
  await expectUndisturbed(match);
});

it('counts an answer that was sent in time while no referee lived, and times out the next', async () => {
  const { redis } = deployment;
  const [referee] = await deployment.start(['referee', 'player']);
  await createMatch(redis, sheriff, header('timed', ['basic', 'person']), { moveTimeoutMs: 3000 });
  const { deadlineAtMs } = await until(
    'the clock runs',
    async () => (await readClock(redis, 'timed')).clock,
  );
  const { hand } = new Match(sheriff, await readHeader(redis, 'timed')).prompt(1).view;
  await referee.child.stop('SIGKILL');
  const action = { bag: [hand[0]], declare: 0, bribe: 7 };
  await sendToInbox(redis, 'timed', { seat: 1, turn: 0, action });
  const dueAtMs = Number(await redis.hget(keys.match('timed'), 'createdAtMs')) + deadlineAtMs;
  await until('the deadline has passed', async () => (await redis.time())[0] * 1000 > dueAtMs);

  await deployment.start(['referee']);
  await until(
    'the match has ended',
    async () => (await readSummary(redis, 'timed')).status === 'won',
  );
  const own = (await readLog(redis, 'timed', 0)).entries.filter(({ seat }) => seat === 1);
  expect(own).toMatchObject([
    { action, fault: undefined },
    { action: { treat: [{ treatment: 'wave' }] }, fault: 'timeout' },
  ]);
  const out = scratchFolder();
  await deployment.cairn('export', 'timed', '--out', out);
  expect(await cairn(['replay', out])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('player2 gets the default action at turn 1 (timeout)'),
  });
});

it('has one referee run 300 matches at once', async () => {
  const { redis } = deployment;
  const headers = Array.from({ length: 300 }, (_, at) =>
    header(`m${at}`, ['basic', 'greedy', 'bribed']),
  );
  for (const each of headers) await createMatch(redis, sheriff, each);
  const [referee] = await deployment.start(['referee']);
  await until(
    'all are asked',
    async () => (await metric(referee, 'cairn_queue_depth{queue="asks",state="waiting"}')) === 600,
  );
  await deployment.start(['player', 'player']);
  await deployment.allEnded();
  expect((await listMatches(redis)).map(({ status }) => status)).toEqual(Array(300).fill('won'));

  for (const each of headers) {
    const match = new Match(sheriff, each);
    const expected = [
      ...playLocally(
        match,
        each.seats.map(({ strategy }) => sheriff.strategies.get(strategy)),
      ),
    ].map(({ entry }) => entry.action);
    expect(
      (await readLog(redis, each.matchId, 0)).entries.slice(0, -1).map(({ action }) => action),
    ).toEqual(expected);
  }
});

it.each([[[]], [['--local']]])(
  'gives an error that says when the deck ran out, with %j',
  async (options) => {
    const cwd = scratchFolder({
      short: `1 2 basic basic 15 ${'0 '.repeat(15)}`,
      none: '1 2 basic basic 0',
    });
    for (const [file, when] of [
      ['short', 'turn 2'],
      ['none', 'turn 1'],
    ]) {
      const exit = await cairn(['play', 'sheriff', file, '--out', 'o', ...options], { cwd });
      expect(exit).toEqual({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(`the deck ran out in round 1, ${when}`),
      });
      expect((await cairn(['verify', 'o'], { cwd })).status).toBe(0);
    }
  },
);
