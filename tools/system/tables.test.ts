import { cairn, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { changeTable, readTable } from '@cairn/store';
import { clientOf, refusalOf, seatPlayers, Viewer } from './clients';
import { Deployment } from './deployment';

let server, deployment, client;
let serial = 0;

const player = async (name) =>
  client.as((await client.call('createTicket', { name: `${name}${++serial}` })).ticket);

beforeAll(async () => {
  server = await startTestRedis();
  deployment = new Deployment(server.url);
  const [gateway] = await deployment.start(['gateway', 'bag', 'referee', 'player']);
  client = await clientOf(gateway);
});
afterEach(() => deployment.stopLiveMatches());
afterAll(() => deployment.stop().then(server.stop));

it("passes the host's role on while the creator is away, and when the creator leaves", async () => {
  const [ann, bo, cy] = [await player('ann'), await player('bo'), await player('cy')];
  const name = 'hosted';
  await ann.call('createTable', { name, game: 'sheriff', options: { players: 7 }, join: true });
  for (const guest of [bo, cy]) await guest.call('joinTable', { name });
  const names = (await ann.call('table', { name })).players.map((each) => each.name);
  const hostSeenBy = async (reader) => names.indexOf((await reader.call('table', { name })).host);
  const mayAddBot = () =>
    Promise.all([bo, cy].map((guest) => refusalOf(guest.call('addBot', { name }))));
  const goAway = async (seat) =>
    changeTable(deployment.redis, await readTable(deployment.redis, name), {
      type: 'see',
      name: names[seat],
      atMs: Date.now() - 60_000,
    });
  expect([await hostSeenBy(bo), await mayAddBot()]).toEqual([0, ['NOT_OWNER', 'NOT_OWNER']]);

  await goAway(0);
  expect([await hostSeenBy(bo), await mayAddBot()]).toEqual([1, ['none', 'NOT_OWNER']]);
  expect(await refusalOf(bo.call('removeTable', { name }))).toBe('NOT_OWNER');
  expect([await hostSeenBy(ann), await hostSeenBy(bo)]).toEqual([0, 0]);

  await ann.call('leaveTable', { name });
  expect(await refusalOf(bo.call('removePlayer', { name, player: names[2] }))).toBe('NOT_AWAY');
  await goAway(1);
  expect((await cy.call('removePlayer', { name, player: names[1] })).seated).toBe(2);
  expect((await cy.call('startTable', { name })).status).toBe('running');
});

it('starts a match against bots in one request, and leaves no table if that fails', async () => {
  const dee = await player('dee');
  const request = { game: 'sheriff', options: { players: 3 }, againstBots: 5 };
  const { table } = await dee.call('createTable', { ...request, name: 'quick' });
  expect([table.status, table.players.map(({ isBot }) => isBot)]).toEqual([
    'running',
    [false, true, true],
  ]);
  expect((await client.call('matches', { ids: `none,${table.matchId}` })).matches).toMatchObject([
    { names: table.players.map(({ name }) => name) },
  ]);

  const [small] = await deployment.start(['gateway'], { CAIRN_MAX_LIVE_SEATS: '1000' });
  await client.call('createMatch', {
    game: 'two-thirds',
    options: { players: 1000 },
    paceMs: 60_000,
  });
  const refused = (await clientOf(small)).as(dee.secret);
  const large = { game: 'two-thirds', options: { players: 20 }, againstBots: 19, name: 'failed' };
  expect([
    await refusalOf(refused.call('createTable', large)),
    await readTable(deployment.redis, 'failed'),
  ]).toEqual(['TOO_MANY_MATCHES', undefined]);
});

it('lists live and finished matches a page at a time', async () => {
  const created = [];
  for (let count = 0; count < 7; count++)
    created.push(await client.call('createMatch', { game: 'sheriff', paceMs: 60_000 }));
  const ids = created.map(({ matchId }) => matchId);
  for (const { matchId, key } of created.filter((_, at) => at % 2))
    await client.as(key).call('stop', { matchId });
  await client.call('createClass', { game: 'two-thirds' });

  async function listed(only, skip) {
    const { matches, older } = await client.call('matches', { only, skip, latest: 2 });
    const page = matches.map(({ matchId }) => ids.indexOf(matchId));
    return older === undefined ? page : [...(await listed(only, older)), ...page];
  }
  expect([await listed('live'), (await listed('finished')).slice(-3)]).toEqual([
    [0, 2, 4, 6],
    [1, 3, 5],
  ]);
});

it.each(['sheriff', 'colors', 'pebbles'])(
  'tells everybody who leaves %s, moves for them without waiting, and records it',
  async (game) => {
    const { matchId, players, names } = await seatPlayers(client, 2, { game });
    const viewer = new Viewer(client, matchId);
    const leave = (seat) => players[seat].call('leaveMatch', { matchId });
    await leave(1).then(() => leave(1));
    await viewer.waitFor('seat 1 has left', ({ left }) => `${left}` === '1');
    expect((await players[1].call('view', { matchId })).turn).toBeNull();
    await leave(0);
    await until('it moves', () =>
      viewer.news.includes(`${names[0]} has left, so the default move was made`),
    );
    viewer.watcher.close();
    const notice = `${names[1]} has left, and gets the default move from now on`;
    expect(viewer.news.filter((text) => text === notice)).toHaveLength(1);

    await players[0].call('stop', { matchId });
    await deployment.allEnded();
    const out = scratchFolder();
    await cairn(['export', matchId, '--out', out, '--server', client.url]);
    const { status, stdout } = await cairn(['replay', out]);
    expect([status, stdout]).toEqual([0, expect.stringContaining(notice)]);
  },
);
