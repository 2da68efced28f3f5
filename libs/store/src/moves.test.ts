import { Match, Random, Refusal } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { startTestRedis } from '@cairn/launcher/testing';
import { pack, unpack } from 'msgpackr';
import {
  everywhere,
  connect,
  createMatch,
  finishMatch,
  keys,
  Leases,
  Moves,
  readMatchInfo,
  readLog,
  readSeatWorkers,
} from '.';
import { HEAVY, pebblesHeader, wholeLog } from './store.fixture';

const game = findGame('pebbles', 1);
const sorted = (weights) => weights.toSorted((one, other) => one - other);
let server, redis, moves, leases;

beforeAll(async () => {
  server = await startTestRedis();
  redis = connect(server.url, () => undefined);
  [moves, leases] = [new Moves(redis, game), new Leases(redis)];
});
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});

/** A stored match, with every seat's lease held for as long as the test likes. */
async function open(setting) {
  const header = pebblesHeader(setting);
  const { matchId } = header;
  await createMatch(redis, game, header);
  const held = await Promise.all(
    header.seats.map(async (_, seat) => {
      const lease = await leases.claim({ matchId, seat });
      await redis.persist(keys.seatLease(matchId, seat));
      return lease;
    }),
  );
  const move = (seat, turn, action, more = {}) => ({
    matchId,
    seat,
    turn,
    action,
    lease: held[seat],
    attempt: 'first',
    worker: 'w',
    memory: '',
    ...more,
  });
  const commit = async (...args) => (await moves.commit([move(...args)])).answers[0];
  const dealAll = async () =>
    (await moves.commit(header.seats.map((_, seat) => move(seat, 0, { deal: true })))).answers;
  return { header, matchId, move, commit, dealAll };
}

/** The bags and hands as Redis holds them, read without the scripts. */
async function stored(matchId, players) {
  const fields = await redis.hgetallBuffer(keys.state(matchId));
  const item = (pair, at) => fields[`${'XYZ'[pair]}:${at >> 4}`].readDoubleLE((at & 15) * 8);
  const numbers = (field, from, count) =>
    Array.from({ length: count }, (_, at) => fields[field].readUInt32LE(1 + 4 * (from + at)));
  const [black, size] = [numbers('table:0', 0, 3), numbers('table:0', 3, 3)];
  return {
    pairs: black.map((_, pair) => ({
      black: black[pair],
      pebbles: Array.from({ length: size[pair] }, (_, at) => item(pair, at)),
    })),
    hands: Array.from({ length: players }, (_, seat) => numbers(`player:${seat}`, 1, 10)),
  };
}

const snapshot = (matchId) =>
  Promise.all([
    redis.hgetall(keys.match(matchId)),
    redis.hgetallBuffer(keys.state(matchId)),
    redis.xlen(keys.log(matchId)),
  ]);

describe('the Lua step and the TypeScript rules', () => {
  it.each([
    ['the smallest legal bags', 4, Array(3).fill(HEAVY.slice(0, 44))],
    [
      'large and uneven bags',
      7,
      [77, 500, 3000].map((size) => Array.from({ length: size }, (_, at) => 1_000_000_000 - at)),
    ],
    ['an empty bag, which is chosen again', 2, [[], HEAVY.slice(0, 10), HEAVY.slice(0, 12)]],
  ])('agree over 3,000 seeded turns and refusals with %s', async (seed, players, bags) => {
    const { header, matchId, move } = await open({ players, bags, seed, maxTurns: 3000 });
    const { fixedView } = await readMatchInfo(redis, matchId);
    const match = new Match(game, header);
    const random = Random.fromSeed(seed, 'test');
    const entries = [];

    while (!match.isOver) {
      const [batch, expected] = [[], []];
      for (let left = 1 + random.below(12); left > 0; left--) {
        const seat = random.below(players);
        const { hand } = game.view(match.state, seat);
        const action =
          random.below(10) === 0 || hand.length === 0
            ? random.pick([{ deal: true }, { discard: 7 }])
            : { discard: random.pick(hand) };
        batch.push(move(seat, match.turnOf(seat), action));
        const step = match.play({ seat, action, atMs: 0 });
        expected.push(step instanceof Refusal ? step.rule : game.view(match.state, seat).hand);
        if (step.entry) entries.push({ ...step.entry, atMs: expect.any(Number) });
      }
      const { answers } = await moves.commit(batch);
      expect(answers.map((answer) => answer.refused ?? answer.view.hand)).toEqual(expected);
    }

    expect(await wholeLog(redis, matchId)).toEqual(entries);
    expect(fixedView).toEqual({ bags: game.view(match.state, 0).bags });
    const { pairs, hands } = await stored(matchId, players);
    expect(pairs).toEqual(match.state.pairs);
    expect(sorted([...pairs.flatMap(({ pebbles }) => pebbles), ...hands.flat()])).toEqual(
      sorted(bags.flat()),
    );
  });
});

it('draws each pebble of each bag with equal chance', async () => {
  const bags = [0, 1, 2].map((bag) => HEAVY.slice(bag * 15, bag * 15 + 15));
  const counts = new Map(bags.flat().map((weight) => [weight, 0]));
  for (let seed = 0; seed < 900; seed++) {
    const [{ view }] = await (await open({ players: 1, bags, seed: `${seed}` })).dealAll();
    counts.set(view.hand[0], counts.get(view.hand[0]) + 1);
  }
  // With 44 degrees of freedom, chance passes 78.7 one time in a thousand.
  expect([...counts.values()].reduce((sum, seen) => sum + (seen - 20) ** 2 / 20, 0)).toBeLessThan(
    78.7,
  );
});

describe('when many seats reach 100 at once', () => {
  async function race(all) {
    const rivals = Array.from({ length: 4 }, () => connect(server.url, () => undefined));
    const results = await Promise.all(
      all.map((move, at) => new Moves(rivals[at % 4], game).commit([move])),
    );
    rivals.forEach((rival) => rival.disconnect());
    return results.map(({ answers }) => answers[0]);
  }

  it('deals everybody, and the first hand dealt wins', async () => {
    const { header, matchId, move, commit } = await open({
      players: 40,
      bags: Array(3).fill(Array(440).fill(10)),
    });
    const answers = await race(header.seats.map((_, seat) => move(seat, 0, { deal: true })));
    expect(answers.map(({ view }) => view.hand)).toEqual(Array(40).fill(Array(10).fill(10)));
    expect(await commit(0, 1, { discard: 10 })).toEqual({ refused: 'MATCH_ENDED' });

    const { entries, frozen } = await readLog(redis, matchId, 0);
    const match = new Match(game, header);
    entries.forEach((entry) => match.replay(entry));
    expect([frozen, match.result().winners]).toEqual([true, [entries[0].seat]]);
  });

  it('commits one winning turn and no other', async () => {
    const { header, matchId, move } = await open({
      players: 40,
      bags: Array(3).fill(Array(440).fill(10)),
    });
    const oneAway = pack({ hand: [7, ...Array(9).fill(10)], pair: 1 });
    const table = { ...unpack(await redis.hgetBuffer(keys.state(matchId), 'table:0')), undealt: 0 };
    await redis.hset(
      keys.state(matchId),
      'table:0',
      pack(table),
      ...header.seats.flatMap((_, seat) => [`player:${seat}`, oneAway]),
    );

    const answers = await race(header.seats.map((_, seat) => move(seat, 0, { discard: 7 })));
    expect(answers.filter(({ refused }) => refused === 'MATCH_ENDED')).toHaveLength(39);
    expect(await wholeLog(redis, matchId)).toHaveLength(1);
  });
});

describe('a turn', () => {
  let matchId, commit, move, discard, first, before;
  beforeEach(async () => {
    const opened = await open();
    ({ matchId, commit, move } = opened);
    [discard] = (await opened.dealAll())[0].view.hand;
    first = await commit(0, 1, { discard }, { memory: '["é\\"",1]' });
    before = await snapshot(matchId);
  });
  const next = (more) => commit(0, 2, { discard: first.view.hand[0] }, more);

  it('is stored with its memory', async () => {
    expect(await moves.look({ matchId, seat: 0 })).toEqual({
      turn: 2,
      waitMs: 0,
      view: first.view,
      memory: '["é\\"",1]',
    });
  });

  it('that is repeated gets its first answer, even after its lease and its match have ended', async () => {
    expect(await moves.commit([move(0, 1, { discard }), move(0, 1, { discard })])).toEqual({
      answers: [first, first],
      committed: 0,
    });
    expect(await snapshot(matchId)).toEqual(before);
    await redis.del(keys.seatLease(matchId, 0));
    await finishMatch(redis, matchId, { status: 'stopped', winners: [], retainMs: 60_000 });
    expect(await commit(0, 1, { discard })).toEqual(first);
    expect(await next()).toEqual({ refused: 'MATCH_ENDED' });
  });

  it("is stale for another attempt, which never gets this one's answer", async () => {
    expect(await commit(0, 1, { discard }, { attempt: 'other' })).toEqual({
      refused: 'STALE_TURN',
    });
    expect(await snapshot(matchId)).toEqual(before);
  });

  it('is stale once a successor has moved, or ahead of its time', async () => {
    await next({ attempt: 'successor' });
    for (const turn of [0, 1, 2, 4])
      expect(await commit(0, turn, { discard })).toEqual({ refused: 'STALE_TURN' });
  });

  it('is refused when its lease has lapsed, and when another holds the seat', async () => {
    await redis.del(keys.seatLease(matchId, 0));
    expect(await next()).toEqual({ refused: 'LEASE_LOST' });
    const lease = await leases.claim({ matchId, seat: 0 });
    expect(await next()).toEqual({ refused: 'LEASE_LOST' });
    expect(await snapshot(matchId)).toEqual(before);
    expect(await next({ lease })).toMatchObject({ turn: 3 });
  });

  it('is refused for a match, seat or game version that is not there', async () => {
    expect(await next({ matchId: 'gone' })).toEqual({ refused: 'NO_SUCH_MATCH' });
    expect(await next({ seat: 2 })).toEqual({ refused: 'NO_SUCH_SEAT' });
    const newer = new Moves(redis, { ...game, version: 2 });
    expect((await newer.commit([move(0, 2, { discard })])).answers).toEqual([
      { refused: 'UNKNOWN_GAME' },
    ]);
  });

  it.each([
    ['builds its answer', "game.look = function() error('a bug') end"],
    [
      'serializes the state',
      `local look = game.look
       function game.look(seat)
         state.set_item('broken', 0, 'a bug')
         return look(seat)
       end`,
    ],
  ])('changes nothing if the script fails while it %s', async (_, bug) => {
    const lua = `${game.freeRunning.lua}\n${bug}`;
    const buggy = new Moves(redis, { ...game, freeRunning: { ...game.freeRunning, lua } });
    const { answers } = await buggy.commit([move(0, 2, { discard: first.view.hand[0] })]);
    expect(answers).toEqual([
      { refused: 'UNAVAILABLE', reason: expect.stringMatching(/a bug|pack/) },
    ]);
    expect(await snapshot(matchId)).toEqual(before);
  });

  it('is committed beside a match on which the script fails', async () => {
    const broken = await open();
    await redis.hdel(keys.state(broken.matchId), 'table:0');
    const { answers } = await moves.commit([
      broken.move(0, 0, { deal: true }),
      move(0, 2, { discard: first.view.hand[0] }),
    ]);
    expect(answers).toMatchObject([{ refused: 'UNAVAILABLE' }, { turn: 3 }]);
  });

  it('that layout 1 stored is answered again, keeps its memory, and can be followed', async () => {
    const row = [2, '[1]', 'old', 1, 'first', JSON.stringify(first)].map((value) => pack(value));
    await redis.hset(keys.state(matchId), 'seat:0', Buffer.concat(row));
    expect(await commit(0, 1, { discard })).toEqual(first);
    expect(await moves.look({ matchId, seat: 0 })).toEqual({ ...first, memory: '[1]' });
    expect(await readSeatWorkers(redis, matchId, 2)).toEqual(['old', 'w']);
    expect(await next()).toMatchObject({ turn: 3 });
    expect(await readSeatWorkers(redis, matchId, 2)).toEqual(['w', 'w']);
  });

  it('keeps a long memory and an attempt that are not ASCII', async () => {
    const more = { attempt: 'é', memory: JSON.stringify('€😀'.repeat(2000)) };
    const answer = await next(more);
    expect(await next(more)).toEqual(answer);
    expect(await moves.look({ matchId, seat: 0 })).toEqual({ ...answer, memory: more.memory });
  });

  it.each(['attempt', 'lease', 'worker', 'memory'])(
    'is refused alone if its %s has a zero byte',
    async (field) => {
      const action = { discard: first.view.hand[0] };
      const { answers } = await moves.commit([
        move(0, 2, action, { [field]: 'a\0b' }),
        move(0, 2, action),
      ]);
      expect(answers).toMatchObject([{ refused: 'BAD_REQUEST' }, { turn: 3 }]);
    },
  );

  it('renews its lease if it is asked to', async () => {
    await next({ renews: true });
    expect(await redis.pttl(keys.seatLease(matchId, 0))).toBeGreaterThan(0);
  });

  it('changes nothing if Redis is out of memory', async () => {
    await everywhere(redis, (server) => server.config('SET', 'maxmemory', '1'));
    const answer = await next().finally(() =>
      everywhere(redis, (server) => server.config('SET', 'maxmemory', '0')),
    );
    expect(answer).toEqual({ refused: 'UNAVAILABLE', reason: expect.stringContaining('OOM') });
    expect(await snapshot(matchId)).toEqual(before);
  });

  it('is committed after Redis has forgotten its scripts', async () => {
    await everywhere(redis, (server) => server.script('FLUSH'));
    expect(await next()).toMatchObject({ turn: 3 });
  });
});

it('makes a dealt seat wait for the others', async () => {
  const { matchId, commit } = await open();
  expect((await commit(0, 0, { deal: true })).waitMs).toBeGreaterThan(0);
  expect(await moves.look({ matchId, seat: 1 })).toMatchObject({ waitMs: 0, view: { hand: [] } });
  await commit(1, 0, { deal: true });
  expect(await moves.look({ matchId, seat: 0 })).toMatchObject({ waitMs: 0 });
});

it('answers a batch of several matches and many seats in its own order', async () => {
  const [small, large] = [
    await open(),
    await open({ players: 450, bags: Array(3).fill(Array(4950).fill(200)) }),
  ];
  const batch = large.header.seats.map((_, seat) => large.move(seat, 0, { deal: true }));
  const { answers, committed } = await moves.commit(
    batch.toSpliced(300, 0, small.move(0, 5, { deal: true })),
  );
  expect([committed, answers.findIndex(({ refused }) => refused)]).toEqual([450, 300]);
});

it('reads the log from any entry, also from one inside a batch', async () => {
  const { matchId, dealAll } = await open({ players: 4 });
  await dealAll();
  const pages = await Promise.all([0, 1, 3, 4].map((after) => readLog(redis, matchId, after)));
  expect(pages.map(({ entries }) => entries.map(({ seat }) => seat))).toEqual([
    [0, 1, 2, 3],
    [1, 2, 3],
    [3],
    [],
  ]);
});
