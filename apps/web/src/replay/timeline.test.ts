import { defaultNames, Match, playLocally } from '@cairn/engine';
import { findGame } from '@cairn/games';
import fc from 'fast-check';
import { Timeline } from './timeline';

it('gives the same state and last news at an entry, by whatever way it is reached', () => {
  const game = findGame('pebbles', 1);
  const bag = Array.from({ length: 40 }, (_, at) => 101 + at);
  const seats = defaultNames(2).map((name) => ({ name, strategy: 'random' }));
  const header = {
    matchId: 'm',
    game: 'pebbles',
    gameVersion: 1,
    seed: 's',
    seats,
    config: { bags: [bag, bag, bag], maxTurns: 1700 },
  };
  const match = new Match(game, header);
  const [entries, expected] = [[], [[JSON.stringify(match.state), undefined]]];
  for (const { entry, events } of playLocally(
    match,
    seats.map(() => game.strategies.get('random')),
  )) {
    entries.push(entry);
    expected.push([JSON.stringify(match.state), game.text.tell(events.at(-1), match.names)]);
  }
  fc.assert(
    fc.property(fc.array(fc.nat(entries.length), { maxLength: 6 }), (targets) => {
      const timeline = new Timeline(game, header, entries);
      for (const target of targets) {
        const { match: sought, news } = timeline.seek(target);
        expect([JSON.stringify(sought.state), news.at(-1)]).toEqual(expected[target]);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});
