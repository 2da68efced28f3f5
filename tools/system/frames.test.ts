import { scratchFolder, startTestRedis, until } from '@cairn/launcher/testing';
import { clientOf, refusalOf, seatPlayers } from './clients';
import { Deployment } from './deployment';
import { raceGame } from './own-games.fixture';

const SECRET = 'the ace is under the mat';
const games = scratchFolder({
  'race.mjs': raceGame('race', { parts: 'picture: ({ moves }) => `<svg>${moves}</svg>`' }),
  'large.mjs': raceGame('large', { parts: "picture: () => 'x'.repeat(800_000)" }),
  'bad-picture.mjs': raceGame('bad-picture', {
    parts: `picture({ moves }) { if (moves === 2) throw new Error('${SECRET}'); return '<svg/>'; }`,
  }),
});

describe("a match's frames", () => {
  let server, deployment, client;
  beforeAll(async () => {
    server = await startTestRedis();
    deployment = new Deployment(server.url);
    const [gateway] = await deployment.start(['gateway', 'referee', 'player'], {
      CAIRN_GAMES: games,
    });
    client = await clientOf(gateway);
  });
  afterAll(() => deployment.stop().then(server.stop));

  async function played(game, options = {}) {
    const { matchId } = await client.call('createMatch', { game, options });
    await until(
      'the match ends',
      async () => (await client.call('match', { matchId })).status !== 'running',
    );
    return matchId;
  }

  it('show each point of the log, from wherever they are asked for', async () => {
    const matchId = await played('race', { goal: 900 });
    const { view, end, seq: length } = await client.call('view', { matchId });
    const first = await client.call('frames', { matchId });
    expect(first).toMatchObject({ length, earlierStory: [] });
    expect(
      first.frames.map((frame) => [frame.seq, frame.view.moves, frame.picture, frame.story.length]),
    ).toEqual(
      Array.from({ length: 100 }, (_, seq) => [seq, seq, `<svg>${seq}</svg>`, Math.min(seq, 1)]),
    );
    expect(await client.call('frames', { matchId, from: 60, count: 2 })).toEqual({
      length,
      earlierStory: first.frames.slice(30, 60).flatMap(({ story }) => story),
      frames: first.frames.slice(60, 62),
    });
    expect((await client.call('frames', { matchId, from: length })).frames).toMatchObject([
      { view, end },
    ]);
    await expect(client.call('frames', { matchId, from: length + 1 })).rejects.toThrow(
      `from must be at most ${length}`,
    );
    expect(await refusalOf(client.call('frames', { matchId, count: 101 }))).toBe('BAD_REQUEST');
  });

  it('are as private as the log', async () => {
    const { matchId, players } = await seatPlayers(client, 2, { game: 'race' });
    expect(await refusalOf(players[0].call('frames', { matchId }))).toBe('NOT_ENDED');
    const lesson = await client.call('createClass', { game: 'two-thirds' });
    await client.as(lesson.key).call('stop', { matchId: lesson.matchId });
    expect(await refusalOf(client.call('frames', { matchId: lesson.matchId }))).toBe('NOT_OWNER');
    const open = await client.call('createMatch', { game: 'race', open: true, paceMs: 60_000 });
    expect((await client.call('frames', { matchId: open.matchId })).frames).toMatchObject([
      { seq: 0 },
    ]);
  });

  it('come in a shorter page when they are large', async () => {
    expect((await client.call('frames', { matchId: await played('large') })).frames).toHaveLength(
      3,
    );
  });

  it('stop at one that the game cannot show, keep its error secret, and go on after it', async () => {
    const matchId = await played('bad-picture');
    const { frames } = await client.call('frames', { matchId });
    expect(frames.map(({ problem }) => problem)).toEqual([
      undefined,
      undefined,
      expect.stringContaining('has a fault'),
    ]);
    expect(JSON.stringify(frames)).not.toContain(SECRET);
    expect((await client.call('frames', { matchId, from: 3 })).frames.at(-1).end.status).toBe(
      'won',
    );
  });
});
