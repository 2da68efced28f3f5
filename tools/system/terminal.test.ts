import { cairn, scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clientOf, LineClient } from './clients';
import { Deployment } from './deployment';
import { raceGame } from './own-games.fixture';

const PUBLIC_GOODS = join(__dirname, '../../examples/games/public-goods.mjs');
/** Both seats take a card at the same time, so one seat's move changes the other's list. */
const CARDS = `export default {
  name: 'cards',
  seats: { min: 2, max: 2 },
  setup: () => ({ left: ['ace', 'king', 'queen'], held: [null, null] }),
  waiting: ({ held }) => [0, 1].filter((seat) => !held[seat]),
  actions: ({ left }) => left,
  view: ({ left }) => ({ left }),
  apply(state, seat, card) {
    state.held[seat] = card;
    state.left = state.left.filter((each) => each !== card);
  },
  winners: ({ held }) => (held.includes(null) ? undefined : [0]),
};`;
const games = scratchFolder({ 'cards.mjs': CARDS });

function recordIn(out) {
  const lines = readFileSync(join(out, 'match.jsonl'), 'utf8').trim().split('\n');
  const [header, ...entries] = lines.map((line) => JSON.parse(line));
  const movesOf = (seat) =>
    entries.filter((each) => each.kind === 'act' && each.seat === seat).map(({ action }) => action);
  return { header, movesOf };
}

describe('a person at a terminal', () => {
  let server, deployment, gateway, client;
  beforeAll(async () => {
    server = await startTestRedis();
    deployment = new Deployment(server.url);
    const env = { CAIRN_GAMES: `${PUBLIC_GOODS},${games}` };
    [gateway] = await deployment.start(['gateway', 'referee', 'player'], env);
    client = await clientOf(gateway);
  });
  afterAll(() => deployment.stop().then(server.stop));

  const where = (place) =>
    ({ '--server': [place, client.url], '--redis': [place, server.url] })[place] ?? [place];
  const verify = async (out, game) => (await cairn(['verify', out, '--game', game])).status;

  describe.each(['--local', '--redis', '--server'])('with %s', (place) => {
    const play = (out, input) =>
      cairn(
        ['play', PUBLIC_GOODS, '--rounds', '2', '--strategy', 'generous,me', '--json'].concat(
          ['--move-timeout', '1', '--out', out],
          where(place),
        ),
        { input },
      );

    it('plays one seat, tries again after a refusal, and is told the story once', async () => {
      const out = scratchFolder();
      const { status, stdout, stderr } = await play(out, '21\nwhat\n\n5\n{"contribution":0}\n');
      expect(stderr).toMatch(
        /^You are player2.*\(contribution\): 0 to 20.*not one of your legal moves.*'what' is not.*Round 1: player1 paid 20, player2 paid 5.*round: 2.*Round 2: /s,
      );
      expect(stderr.match(/^Round \d|^player2 has/gm)).toHaveLength(4);
      expect(stderr).not.toContain('cairn:');
      expect([status, JSON.parse(stdout).scores]).toEqual([0, [50, 85, 50, 50]]);
      expect(await verify(out, PUBLIC_GOODS)).toBe(0);
    });

    it.each([
      ['the end of the input', (child) => child.stdin.end(), 0],
      ['Ctrl-C', (child) => child.kill('SIGINT'), 130],
    ])('stops the match at %s, with a record that verifies', async (_how, stop, exitStatus) => {
      const out = scratchFolder();
      const running = play(out, null);
      let shown = '';
      running.child.stderr.on('data', (text) => (shown += text));
      running.child.stdin.write('5\n');
      await until('round 2 is asked', () => /round: 2.*> $/s.test(shown));
      stop(running.child);
      const { status, stdout } = await running;
      expect([status, JSON.parse(stdout).status]).toEqual([exitStatus, 'stopped']);
      expect(recordIn(out).movesOf(1)).toEqual([{ contribution: 5 }]);
      expect(await verify(out, PUBLIC_GOODS)).toBe(0);
    });
  });

  it("is not told another seat's secret move, and is shown a list that has changed", async () => {
    const args = ['play', join(games, 'cards.mjs'), '--strategy', 'default,me'];
    const { stderr } = await cairn(args, { input: '1\n2\n', cwd: scratchFolder() });
    expect(stderr).toMatch(/ {2}3\) queen\n.*Try again.*2\) queen\n.*player2 plays "queen"/s);
    expect(stderr).not.toContain('player1 plays');
  });

  it('can stop after a refusal', async () => {
    const args = ['play', PUBLIC_GOODS, '--strategy', 'me'];
    const { status, stdout } = await cairn(args, { input: '99\n', cwd: scratchFolder() });
    expect([status, stdout]).toEqual([0, expect.stringContaining('the match was stopped')]);
  });

  it('plays at a table with cairn bot, and over TCP by the numbers that were shown', async () => {
    const ann = LineClient.connect((await gateway.started).tcpPort);
    await ann.send('name ann', /Hello/);
    await ann.send('create den --game cards', /Type ready/);
    const args = ['bot', '--server', client.url, '--table', 'den', '--name', 'bo'];
    const bo = cairn([...args, '--strategy', 'me'], { input: '1\n' });
    await ann.waitFor(/bo \(ready\)/);
    await ann.send('start', /left: ace, king, queen\nYour moves:\n {2}1\) ace\n {2}2\) king\n/);
    const { matchId } = await client.call('table', { name: 'den' });
    await until('bo has moved', async () => (await client.call('view', { matchId })).turns === 1);
    await ann.send('1', /not one of your legal moves.*1\) king\n {2}2\) queen/s);
    await ann.send('2', /ann plays "queen"/);
    expect(await bo).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('won by ann'),
      stderr: expect.stringContaining('bo plays "ace"'),
    });
    ann.input.destroy();
  });
});

it("plays Two Thirds on the private services, in the game's own words and with no clock", async () => {
  const out = scratchFolder();
  const args = ['play', 'two-thirds', '--rounds', '1', '--strategy', 'me', '--json', '--out', out];
  const { stdout, stderr } = await cairn(args, { input: '101\n30\n' });
  expect(stderr).toMatch(/Round 1: pick a whole.*a pick must be.*player1 +30 /s);
  expect(JSON.parse(stdout).mode).toBe('services');
  const { header, movesOf } = recordIn(out);
  expect([header.config.deadlineMs, movesOf(0)]).toEqual([0, [{ pick: 30 }]]);
});

it("plays several seats, and reads the answers to a game's own questions first", async () => {
  const plan = `async plan(options, host) {
    return { config: { goal: Number(await host.ask('Goal?')) }, names: ['Ann', 'Bo'] };
  }`;
  const parts = `input: { ${plan} }, winners: ({ moves, goal }) => (moves < goal ? undefined : [])`;
  const cwd = scratchFolder({ 'race.mjs': raceGame('race', { parts }) });
  const args = ['play', './race.mjs', '--strategy', 'me,me', '--out', 'out'];
  const { stderr } = await cairn(args, { cwd, input: '2\n1\n2\n' });
  expect(stderr.match(/^\w+ plays.*/gm)).toEqual(['Ann plays {"dice":1}', 'Bo plays {"dice":2}']);
});

it("leaves a game's own strategy named me its meaning", async () => {
  const parts = 'strategies: { me: () => ({ action: { dice: 2 } }) }';
  const cwd = scratchFolder({ 'race.mjs': raceGame('race', { parts }) });
  for (const command of [['play'], ['simulate', '--games', '2']])
    expect(
      await cairn([command[0], './race.mjs', '--strategy', 'me', ...command.slice(1)], { cwd }),
    ).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/won by|100\.0%|50\.0%/),
    });
});

it.each([
  ['simulate sheriff --strategy me', 'only in cairn play and cairn bot'],
  ['tournament sheriff --entrant me --entrant basic', 'only in cairn play and cairn bot'],
  ['play pebbles --strategy me', 'all seats move at once'],
])('refuses cairn %s', async (command, cause) => {
  const { status, stderr } = await cairn(command.split(' '));
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
