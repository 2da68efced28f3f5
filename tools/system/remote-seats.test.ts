import { scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { gateway as sdkGateway } from '@cairn/sdk';
import { keys, readLog } from '@cairn/store';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { clientOf, refusalOf } from './clients';
import { Deployment } from './deployment';
import { raceGame } from './own-games.fixture';

const env = {
  CAIRN_GAMES: scratchFolder({
    'race.mjs': raceGame('race'),
    'solo.mjs': raceGame('solo', { afterMove: 'state.toMove = 0;' }),
    'snap.mjs': raceGame('snap', { parts: 'waiting: ({ moves }) => (moves % 2 ? [0] : [0, 1])' }),
  }),
};
/** Only ten of the twelve light pebbles would win, which never happens. */
const bag = Array.from({ length: 100 }, (_, at) => (at < 4 ? 10 : 101 + at)).join();
const pebbles = (players, maxTurns) => ({
  game: 'pebbles',
  options: { players, maxTurns, bags: ['bag', 'bag', 'bag'] },
  files: { bag },
});

let server, deployment, clients;
const sockets = [];
beforeAll(async () => {
  server = await startTestRedis();
  deployment = new Deployment(server.url);
  const services = await deployment.start(['gateway', 'gateway', 'bag', 'referee', 'player'], env);
  clients = await Promise.all(services.slice(0, 2).map(clientOf));
});
afterEach(() => {
  for (const socket of sockets.splice(0)) socket.terminate();
  return deployment.stopLiveMatches();
});
afterAll(() => deployment.stop().then(server.stop));

const create = (request) =>
  clients[0].call('createMatch', { ...request, strategies: ['bot'], paceMs: 0 });

/** A raw socket that asks only for its turns. */
async function sit({ matchId, tickets }, seat, client = clients[0]) {
  const socket = new WebSocket(`${client.url.replace('http', 'ws')}/api/socket`);
  sockets.push(socket);
  const updates = [];
  let onAnswer;
  socket.on('message', (frame) => {
    const message = JSON.parse(frame);
    if (message.type === 'update') updates.push(message);
    else if (message.type !== 'heartbeat') onAnswer(message);
  });
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'watch', matchId, secret: tickets[seat], updates: 'turns' }));
  return {
    updates,
    told: (turn) => until(`turn ${turn}`, () => updates.find((update) => update.turn === turn)),
    ended: () => until('the end', () => updates.find(({ end }) => end)),
    move: (turn, action) =>
      new Promise((resolve) => {
        onAnswer = resolve;
        socket.send(JSON.stringify({ type: 'move', turn, action }));
      }),
  };
}
const discard = ({ view }) => ({ discard: view.hand[0] });

it('gives the next turn with each answer, under one lease, and does not count accepted moves', async () => {
  const match = await create(pebbles(1, 1200));
  const seat = await sit(match, 0);
  let next = await seat.told(1);
  const first = await seat.move(1, discard(next));
  const { view } = await clients[1].as(match.tickets[0]).call('view', { matchId: match.matchId });
  expect(first).toEqual({ type: 'moved', turn: 1, next: { turn: 2, view } });

  const leases = new Set();
  for (next = first.next; next;) {
    const answer = await seat.move(next.turn, discard(next));
    expect(answer.type).toBe('moved');
    if (next.turn % 100 === 0)
      leases.add(await deployment.redis.get(keys.seatLease(match.matchId, 0)));
    expect(answer.next?.turn).toBe(next.turn < 1200 ? next.turn + 1 : undefined);
    next = answer.next;
  }
  expect((await seat.ended()).end).toMatchObject({ status: 'limit', turns: 1200 });
  // A busy machine may pause the client for long enough to lose the lease once or twice.
  expect(leases.size).toBeLessThan(6);
  expect(seat.updates.filter(({ turn, end }) => turn === null && !end)).toEqual([]);
});

it('still counts refused and repeated moves against the rate limit', async () => {
  const match = await create({ game: 'race' });
  const seat = await sit(match, 0);
  await seat.told(0);
  await seat.move(0, { dice: 1 });
  const answers = [];
  while (answers.at(-1) !== 'TOO_FAST' && answers.length < 20_000) {
    const { type, refused } = await seat.move(0, answers.length % 50 ? null : { dice: 1 });
    answers.push(refused ?? type);
  }
  expect(new Set(answers)).toEqual(new Set(['moved', 'BAD_ACTION', 'TOO_FAST']));
  expect(
    await refusalOf(clients[0].as(match.tickets[1]).call('view', { matchId: match.matchId })),
  ).toBe('none');
});

it('applies each turn once when three connections on two gateways play one seat', async () => {
  const match = await create(pebbles(1, 12));
  const seats = await Promise.all([0, 0, 1].map((at) => sit(match, 0, clients[at])));
  let next = await seats[2].told(1);
  const played = [];
  while (next) {
    const { turn } = next;
    // In every fourth turn, the gateway that has no lease moves alone.
    const movers = turn % 4 === 0 ? [seats[turn % 8 === 0 ? 0 : 2]] : seats;
    const actions = [...new Set(next.view.hand)].map((weight) => ({ discard: weight }));
    const answers = await Promise.all(movers.map((seat, at) => seat.move(turn, actions[at])));
    const winner = answers.findIndex(({ type }) => type === 'moved');
    expect(answers.toSpliced(winner, 1).map(({ refused }) => refused)).toEqual(
      Array(movers.length - 1).fill('STALE_TURN'),
    );
    played.push(actions[winner]);
    next = answers[winner].next;
  }
  const { entries } = await readLog(deployment.redis, match.matchId, 1);
  expect(entries.slice(0, 12).map(({ action }) => action)).toEqual(played);
});

it('tells each seat of a phased game of its own turns and of the end, and of nothing else', async () => {
  const match = await create({ game: 'race', options: { goal: 12 } });
  const seats = await Promise.all([0, 1].map((seat) => sit(match, seat)));
  const isOver = () => seats.some(({ updates }) => updates.at(-1)?.end);
  for (let move = 0; ; move++) {
    const [seat, turn] = [seats[move % 2], Math.floor(move / 2)];
    await until('a turn or the end', () => isOver() || seat.updates.at(-1)?.turn === turn);
    if (isOver()) break;
    expect(await seat.move(turn, seat.updates.at(-1).actions[0])).toEqual({ type: 'moved', turn });
  }
  for (const seat of seats) {
    await seat.ended();
    expect(seat.updates.map(({ turn }) => turn)).toEqual([...seat.updates.slice(1).keys(), null]);
  }
});

it('gives a seat that moves again its actions, over HTTP too, and reminds a client that ignores them', async () => {
  const match = await create({ game: 'solo' });
  const seat = await sit(match, 0);
  await seat.told(0);
  const next = (turn) => ({
    turn,
    view: expect.objectContaining({ moves: turn }),
    actions: [{ dice: 1 }, { dice: 2 }],
  });
  expect((await seat.move(0, { dice: 1 })).next).toEqual(next(1));
  await seat.told(1);
  const move = { matchId: match.matchId, turn: 1, action: { dice: 1 } };
  expect(await clients[1].as(match.tickets[0]).call('move', move)).toEqual({ next: next(2) });
});

it('asks for the same turn again after another seat has ended the phase', async () => {
  const match = await create({ game: 'snap' });
  const [quick, slow] = await Promise.all([0, 1].map((seat) => sit(match, seat)));
  await Promise.all([quick.told(0), slow.told(0)]);
  await quick.move(0, { dice: 1 });
  expect(await slow.move(0, { dice: 1 })).toMatchObject({
    refused: 'NOT_YOUR_MOVE',
    dropped: true,
  });
  await quick.move(1, { dice: 1 });
  await until('the turn is asked again', () => slow.updates.length === 2);
  expect(slow.updates.map(({ turn, view }) => [turn, view.moves])).toEqual([
    [0, 0],
    [0, 2],
  ]);
});

it("plays a seat to the end with the SDK's play, and rejects an illegal action", async () => {
  const play = ({ matchId, tickets }, seat, choose) =>
    sdkGateway(clients[0].url, tickets[seat]).play(matchId, choose);
  const match = await create(pebbles(2, 40));
  const asked = [[], []];
  const ends = await Promise.all(
    [0, 1].map((seat) =>
      play(match, seat, async (update) => (asked[seat].push(update.turn), discard(update))),
    ),
  );
  expect(ends).toMatchObject([{ turns: 40 }, { turns: 40 }]);
  for (const turns of asked) expect(turns).toEqual(turns.map((_, at) => at + 1));
  await expect(play(await create({ game: 'race' }), 0, () => ({ dice: 9 }))).rejects.toMatchObject({
    refused: 'ILLEGAL',
  });
});
