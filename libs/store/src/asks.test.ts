import { findGame } from '@cairn/games';
import { startTestRedis } from '@cairn/launcher/testing';
import * as store from '.';
import { pebblesHeader, wholeLog } from './store.fixture';

const act = { kind: 'act', atMs: 7, seat: 0, turn: 0, action: { color: 'H' }, fault: 'timeout' };
const answer = { seat: 0, turn: 0, action: act.action, memory: [1], worker: 'w' };
const ask = { seat: 1, turn: 0, view: { hand: [] } };
let server, redis, leases, matchId, position, decision;

beforeAll(async () => {
  server = await startTestRedis();
  redis = store.connect(server.url, () => undefined);
  leases = new store.Leases(redis);
});
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});
beforeEach(async () => {
  const header = { ...pebblesHeader(), game: 'colors', config: { decks: 1 } };
  matchId = header.matchId;
  await store.createMatch(redis, findGame('colors', 1), header);
  await store.sendToInbox(redis, matchId, answer);
  const { messages } = await store.readInbox(redis, matchId);
  position = {
    lease: await leases.claim({ matchId, seat: 'referee' }),
    length: 0,
    turns: 1,
    frozen: false,
  };
  decision = {
    entries: [act],
    accepted: [answer],
    seated: new Map(),
    acks: {},
    asks: new Map([
      [0, { ...ask, seat: 0 }],
      [1, ask],
    ]),
    processedIds: [messages[0].id],
  };
});

const append = (changed) =>
  store.appendDecision(redis, matchId, { ...position, ...changed }, decision);
const stored = async () => [
  await wholeLog(redis, matchId),
  (await store.readAsks(redis, matchId)).asks,
  (await store.readInbox(redis, matchId)).messages.length,
];

it('appends the move, its memory and the next asks, and empties the inbox, in one step', async () => {
  expect(await append()).toBe('APPENDED');
  expect(await stored()).toEqual([[act], expect.arrayContaining([ask]), 0]);
  expect(await store.readAsk(redis, matchId, 0)).toMatchObject({ memory: [1] });
  expect(await store.countWorkers(redis, matchId)).toBe(1);
});

it('refuses the late write of a referee that has lost its lease', async () => {
  await redis.del(store.keys.refereeLease(matchId));
  await leases.claim({ matchId, seat: 'referee' });
  expect(await append()).toBe('LEASE_LOST');
  expect(await stored()).toEqual([[], [], 1]);
});

it('appends once when a write is sent twice', async () => {
  expect([await append(), await append()]).toEqual(['APPENDED', 'STALE_LOG']);
  expect(await wholeLog(redis, matchId)).toHaveLength(1);
});

it('takes no answer, move or stop after the last move', async () => {
  await append({ frozen: true });
  expect(await append({ length: 1 })).toBe('MATCH_ENDED');
  expect(await store.sendToInbox(redis, matchId, answer)).toBe('MATCH_ENDED');
  expect(
    await store.finishMatch(redis, matchId, { status: 'stopped', winners: [], retainMs: 1 }),
  ).toBe('MATCH_ENDED');
});

it('reads each answer once, stamped no later than the clock that comes with it', async () => {
  await store.sendToInbox(redis, matchId, { ...answer, seat: 1 });
  const { messages, nowMs, drained } = await store.readInbox(
    redis,
    matchId,
    decision.processedIds[0],
  );
  expect([messages.map(({ seat }) => seat), drained, messages[0].atMs <= nowMs]).toEqual([
    [1],
    true,
    true,
  ]);
});

it('stores the correlation id under the name that earlier releases read', async () => {
  await store.sendToInbox(redis, matchId, { ...answer, correlationId: 'c1' });
  const [[, [, , , json]]] = await redis.xrevrange(store.keys.inbox(matchId), '+', '-');
  expect(JSON.parse(json)).toEqual({ ...answer, receipt: 'c1' });
  expect((await store.readInbox(redis, matchId)).messages[1].correlationId).toBe('c1');
});
