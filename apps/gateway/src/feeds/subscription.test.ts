import { findGame } from '@cairn/games';
import { MATCH_KINDS } from '@cairn/protocol';
import { Replica } from './replica';
import { Subscription } from './subscription';

it('sends a reader that is behind nothing, and then one update with all that it missed', async () => {
  const game = findGame('two-thirds', 1);
  const seats = ['ann', 'bo'].map((name) => ({ name, strategy: 'person' }));
  const replica = new Replica(game, {
    matchId: 'm',
    game: 'two-thirds',
    gameVersion: 1,
    seed: '',
    seats,
    config: { deadlineMs: 0, isClass: false },
  });
  const withRules = async (_replica, work) => work();
  const feed = { game, replica, withRules, watchers: new Set(), deadlineAtMs: () => undefined };
  const notify = () => Promise.all([...feed.watchers].map((tell) => tell()));
  const [slow, quick] = [true, false].map((behind) => ({ behind, got: [] }));
  for (const reader of [slow, quick])
    await new Subscription(feed, MATCH_KINDS.table, 'spectator', 0).sendTo({
      isBehind: () => reader.behind,
      send: (update) => reader.got.push(update),
    }).firstUpdate;

  for (let turn = 0; turn < 3; turn++) {
    for (const seat of [0, 1])
      replica.add({ kind: 'act', atMs: 0, seat, turn, action: { pick: 1 + seat } });
    await notify();
  }
  expect([slow.got.length, quick.got.length]).toEqual([0, 4]);
  slow.behind = false;
  await notify();
  expect([slow.got.map(({ news }) => news.map(({ seq }) => seq)), quick.got.length]).toEqual([
    [[2, 4, 6]],
    4,
  ]);
});

it("gives the scores at the end to everybody but a class's students", () => {
  const game = findGame('two-thirds', 1);
  const seats = ['ann', 'bo'].map((name) => ({ name, strategy: 'person' }));
  const config = { deadlineMs: 0, rounds: 1, isClass: false };
  const header = { matchId: 'm', game: game.name, gameVersion: 1, seed: '', seats, config };
  const replica = new Replica(game, header);
  for (const seat of [0, 1])
    replica.add({ kind: 'act', atMs: 0, seat, turn: 0, action: { pick: 1 + seat } });
  replica.add(replica.match.result());
  const feed = { game, replica, isAsked: () => false, deadlineAtMs: () => undefined };
  const scores = (kind, viewer) =>
    new Subscription(feed, MATCH_KINDS[kind], viewer, 0).next().end.scores;
  expect(replica.match.scores()).toHaveLength(2);
  expect([scores('table', 0), scores('class', 'spectator'), scores('class', 0)]).toEqual([
    replica.match.scores(),
    replica.match.scores(),
    undefined,
  ]);
});
