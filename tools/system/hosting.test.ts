import { cairn, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clientOf, LineClient, refusalOf, seatPlayers, Viewer } from './clients';
import { Deployment } from './deployment';
import { raceGame } from './own-games.fixture';

const TOKEN = 'the-token-of-the-operator';
const SECRET = 'the ace is under the mat';
const THROW = `throw new Error('${SECRET}');`;
const VARIANTS = {
  throws: { afterMove: `if (state.moves === 3) ${THROW}` },
  loops: { afterMove: 'while (state.moves === 3);' },
  'not-json': {
    afterMove: 'if (state.moves === 3) state.seen = new Set();',
    parts: 'view: () => ({})',
  },
  stalls: { parts: 'waiting: ({ moves, toMove }) => (moves < 2 ? [toMove] : [])' },
  'bad-bot': {
    parts: `strategies: { bad({ moves }) { if (moves < 2) return { action: { dice: 1 } }; ${THROW} } }`,
  },
  'bad-picture': { parts: `picture({ moves }) { if (moves) ${THROW} return '<svg/>'; }` },
};
const games = scratchFolder({
  'race.mjs': raceGame('race'),
  'race-2.mjs': raceGame('race', { parts: 'version: 2, actions: () => [{ dice: 3 }]' }),
  'race.test.mjs': 'throw new Error("a test is not a game");',
  'waits.mjs': `import { goal } from './goal.mjs';\n${raceGame('waits', { afterMove: 'state.goal = goal;' })}`,
  'goal.mjs': 'export const goal = await Promise.resolve(12);',
  ...Object.fromEntries(
    Object.entries(VARIANTS).map(([name, variant]) => [`${name}.mjs`, raceGame(name, variant)]),
  ),
});
const env = { CAIRN_GAMES: games, CAIRN_ADMIN_TOKEN: TOKEN };
const RACE = join(games, 'race.mjs');

const entries = (out) =>
  readFileSync(join(out, 'match.jsonl'), 'utf8')
    .replace(/"atMs":\d+,/g, '')
    .split('\n')
    .slice(1, -2);
const ended = (client, matchId) =>
  until('the match ends', async () => {
    const summary = await client.call('match', { matchId });
    return summary.status !== 'running' && summary;
  });

describe("a deployment with the operator's own games", () => {
  let server, deployment, gateway, client;
  let bots = [];
  beforeAll(async () => {
    server = await startTestRedis();
    deployment = new Deployment(server.url);
    [gateway] = await deployment.start(['gateway', 'referee', 'player'], env);
    client = await clientOf(gateway);
  });
  afterAll(() => {
    for (const { child } of bots) child.kill('SIGKILL');
    return deployment.stop().then(server.stop);
  });

  it('lists the highest version of each game, with its options', async () => {
    const listed = (await client.call('games', {})).games;
    expect(listed.filter(({ name }) => name === 'race')).toMatchObject([
      { version: 2, options: expect.arrayContaining([expect.objectContaining({ name: 'goal' })]) },
    ]);
    const { matchId } = await client.call('createMatch', { game: 'waits', paceMs: 0 });
    expect(await ended(client, matchId)).toMatchObject({ status: 'won' });
  });

  it('gives the same log through Redis, through a gateway and in-process, on the version of the file', async () => {
    const play = async (...where) => {
      const args = [
        'play',
        RACE,
        '--players',
        '3',
        '--seed',
        'same',
        '--json',
        '--out',
        scratchFolder(),
      ];
      const { stdout, stderr } = await cairn([...args, ...where], {
        env: { CAIRN_SERVER_URL: client.url },
      });
      expect(stderr).toBe('');
      return JSON.parse(stdout);
    };
    const [local, ...hosted] = await Promise.all([
      play(),
      play('--redis', server.url),
      play('--server', client.url),
    ]);
    expect([local, ...hosted].map(({ mode }) => mode)).toEqual(['local', 'services', 'services']);
    expect(entries(local.out).length).toBeGreaterThan(5);
    for (const { out } of hosted) expect(entries(out)).toEqual(entries(local.out));

    const out = scratchFolder();
    expect(
      (await cairn(['export', hosted[1].matchId, '--server', client.url, '--out', out])).status,
    ).toBe(0);
    expect(entries(out)).toEqual(entries(local.out));
    expect((await cairn(['verify', out, '--game', RACE])).status).toBe(0);
  });

  it("seats a person, a terminal and a bot without the game's file", async () => {
    const cwd = scratchFolder({ 'bot.mjs': 'export default () => null.size;' });
    const ann = client.as((await client.call('createTicket', { name: 'ann' })).ticket);
    const request = {
      name: 'den',
      game: 'race',
      gameVersion: 1,
      options: { players: 4 },
      paceMs: 0,
    };
    const { matchId } = (await ann.call('createTable', { ...request, join: true })).table;
    const bo = LineClient.connect((await gateway.started).tcpPort);
    await bo.send('name bo', /Hello/);
    await bo.send('join den', /Type ready/);
    bots = ['./bot.mjs', 'random'].map((strategy) =>
      cairn(['bot', '--server', client.url, '--table', 'den', '--strategy', strategy, '--json'], {
        cwd,
      }),
    );
    await until(
      'all are seated',
      async () => (await ann.call('table', { name: 'den' })).seated === 4,
    );
    await ann.call('startTable', { name: 'den' });

    const viewer = new Viewer(ann, matchId);
    const first = await viewer.waitFor('ann is to move', ({ turn }) => turn === 0);
    expect(first.actions).toEqual([{ dice: 1 }, { dice: 2 }]);
    expect(await refusalOf(viewer.watcher.move(0, { dice: 9 }))).toBe('ILLEGAL');
    await viewer.watcher.move(0, { dice: 1 });
    await bo.waitFor(/Type your move/);
    await bo.send('{"dice":1}', /bo plays/);
    await viewer.waitFor('ann is to move again', ({ turn }) => turn === 1);
    await ann.call('leaveMatch', { matchId });
    bo.input.write('leave\n');

    const [failing, random] = (await Promise.all(bots)).map(({ stdout }) => JSON.parse(stdout));
    viewer.watcher.close();
    bo.input.destroy();
    expect([failing.status, random.status]).toEqual(['won', 'won']);
    expect(failing.faults.crash).toBeGreaterThan(0);
  });

  it('plays the default action at the deadline, and counts a win on the leaderboard', async () => {
    const request = { game: 'race', options: { goal: 1 }, moveSeconds: 1 };
    const { matchId, names } = await seatPlayers(client, 2, request);
    expect(await ended(client, matchId)).toMatchObject({ status: 'won' });
    expect((await client.call('log', { matchId })).entries[0]).toMatchObject({ fault: 'timeout' });
    await until('the win is counted', async () =>
      JSON.stringify(await client.call('leaderboard', {})).includes(`"${names[0]}"`),
    );
  });

  it.each([
    ['throws', /apply.*the ace/, /throws\.mjs:\d+/],
    ['loops', /did not return within 500 ms/, /./],
    ['not-json', /state\.seen/, /./],
    ['stalls', /lists no seat/, /./],
    ['bad-bot', /the strategy bad.*the ace/, /bad-bot\.mjs:\d+/],
  ])(
    'fails the match of a game that %s alone, and tells only the operator why',
    async (game, message, stack) => {
      const [{ matchId }, other] = await Promise.all(
        [game, 'race'].map((name) => client.call('createMatch', { game: name, paceMs: 0 })),
      );
      const summary = await ended(client, matchId);
      const viewer = new Viewer(client, matchId);
      await viewer.waitFor('the end is shown', ({ end }) => end?.status === 'failed');
      viewer.watcher.close();
      const log = await client.call('log', { matchId });
      expect(JSON.stringify([summary, viewer.updates, log])).not.toMatch(/the ace|\.mjs/);
      expect((await client.as(TOKEN).call('match', { matchId })).failure).toEqual({
        message: expect.stringMatching(message),
        stack: expect.stringMatching(stack),
        turn: 3,
      });
      expect(await ended(client, other.matchId)).toMatchObject({ status: 'won' });
      expect(deployment.stack.services.size).toBe(3);
    },
  );

  it('fails a match whose picture throws, and the gateway goes on', async () => {
    const { matchId, players } = await seatPlayers(client, 2, { game: 'bad-picture' });
    const viewer = new Viewer(players[0], matchId);
    expect((await viewer.waitFor('the first move', ({ turn }) => turn === 0)).picture).toBe(
      '<svg/>',
    );
    await viewer.watcher.move(0, { dice: 1 });
    const { end } = await viewer.waitFor('the end', (update) => update.end);
    viewer.watcher.close();
    expect(end).toMatchObject({
      status: 'failed',
      text: expect.stringContaining('operator has the details'),
    });
    expect((await client.as(TOKEN).call('match', { matchId })).failure.message).toContain(SECRET);
  });

  it('refuses to play a file whose code the services do not have', async () => {
    const cwd = scratchFolder({
      'new.mjs': raceGame('new'),
      'race.mjs': raceGame('race', { afterMove: 'state.moves++;' }),
    });
    const play = (file) =>
      cairn(['play', file, '--server', client.url], { cwd, env: { CAIRN_WAIT_SECONDS: '0' } });
    expect(await Promise.all([play('./new.mjs'), play('./race.mjs')])).toMatchObject([
      {
        status: 1,
        stderr: expect.stringContaining(
          'no running referee or player service has loaded version 1 of new',
        ),
      },
      {
        status: 1,
        stderr: expect.stringContaining('the services have other code for version 1 of race'),
      },
    ]);
  });
});

describe('services that are restarted with other games', () => {
  let server, deployment;
  beforeEach(async () => {
    server = await startTestRedis();
    deployment = new Deployment(server.url);
  });
  afterEach(() => deployment.stop().then(server.stop));

  async function restart(paths) {
    await Promise.all([...deployment.stack.services].map(({ child }) => child.stop('SIGKILL')));
    const [gateway] = await deployment.start(['gateway', 'referee', 'player'], {
      ...env,
      CAIRN_GAMES: paths.join(),
    });
    return clientOf(gateway);
  }

  it('finishes a live match on its own version after a kill, while new matches get the next', async () => {
    const request = { game: 'race', seed: 'kill', paceMs: 100, options: { goal: 60 } };
    const { matchId } = await (await restart([RACE])).call('createMatch', request);
    await deployment.moreTurns(matchId, 3);
    const client = await restart([RACE, join(games, 'race-2.mjs')]);
    const next = await client.call('createMatch', { game: 'race', paceMs: 0 });
    expect(await ended(client, next.matchId)).toMatchObject({ status: 'won', gameVersion: 2 });
    expect(await ended(client, matchId)).toMatchObject({ status: 'won', gameVersion: 1 });

    const [hosted, local] = [scratchFolder(), scratchFolder()];
    await deployment.cairn('export', matchId, '--game', RACE, '--out', hosted);
    await cairn(['play', RACE, '--seed', 'kill', '--goal', '60', '--out', local]);
    expect(entries(hosted)).toEqual(entries(local));
  });

  it('says that the code has changed if a match replays differently under the same version', async () => {
    const file = join(scratchFolder({ 'race.mjs': raceGame('race') }), 'race.mjs');
    const request = { game: 'race', paceMs: 100, options: { goal: 5000 } };
    const { matchId } = await (await restart([file])).call('createMatch', request);
    await deployment.moreTurns(matchId, 3);
    writeFileSync(file, raceGame('race', { afterMove: 'state.totals[0]++;' }));
    const client = await restart([file]);
    expect(await ended(client, matchId)).toMatchObject({ status: 'failed' });
    const { entries: log } = await client.call('log', { matchId });
    expect(log.at(-1).reason).toMatch(/GAME_CHANGED.*version/);
  });

  it('refuses a game that only the gateway has loaded', async () => {
    await deployment.start(['referee', 'player']);
    const client = await clientOf((await deployment.start(['gateway'], env))[0]);
    await expect(client.call('createMatch', { game: 'waits' })).rejects.toMatchObject({
      refused: 'GAME_NOT_LOADED',
      message: expect.stringContaining('CAIRN_GAMES'),
    });
  });
});
