import { conformance, defaultNames, Random, sum } from '@cairn/engine';
import fc from 'fast-check';
import { draw, isWinnable } from './bags';
import { game, newMatch, play, range } from './match.fixture';

const thrice = (bag) => [bag, bag, bag];
const sorted = (weights) => weights.toSorted((one, other) => one - other);
const chiSquared = (counts) => {
  const expected = sum(counts) / counts.length;
  return sum(counts.map((seen) => (seen - expected) ** 2 / expected));
};

it.each(
  conformance(game, {
    plan: (random) => ({
      config: { bags: thrice(range(1, 44)), maxTurns: 60 },
      names: defaultNames(1 + random.below(4)),
    }),
    anyAction: (_state, _seat, random) =>
      random.below(4) ? { discard: 1 + random.below(44) } : { deal: true },
    disguise(state, viewer, random) {
      const reweigh = (weights) => weights.map(() => 1 + random.below(44));
      for (const pair of state.pairs)
        Object.assign(pair, { pebbles: reweigh(pair.pebbles), black: 1 });
      state.players.forEach(
        (player, seat) => seat !== viewer && (player.hand = reweigh(player.hand)),
      );
    },
  }),
)('conforms: %s', (_, check) => expect(check).not.toThrow());

it('keeps every pebble, and never leaves a black bag empty, in any match', () => {
  const bag = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 33, maxLength: 40 });
  fc.assert(
    fc.property(
      fc.tuple(bag, bag, bag),
      fc.integer({ min: 1, max: 3 }),
      fc.string(),
      (bags, players, seed) => {
        const match = newMatch({ bags, players, seed, strategy: 'random', maxTurns: 150 });
        const lastPair = [];
        for (const { events } of play(match)) {
          for (const { type, seat, pair } of events) {
            if (type === 'discard') expect(pair).toBe(lastPair[seat]);
            else if (type !== 'refill') lastPair[seat] = pair;
          }
          expect(match.state.pairs.every(({ black }) => black > 0)).toBe(true);
        }
        const { pairs, players: seats } = match.state;
        expect(seats.map(({ hand }) => hand.length)).toEqual(Array(players).fill(10));
        const all = [
          ...pairs.flatMap((pair) => pair.pebbles),
          ...seats.flatMap(({ hand }) => hand),
        ];
        expect(sorted(all)).toEqual(sorted(bags.flat()));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

it('draws only from the black bag, each pebble with equal chance', () => {
  const random = Random.fromSeed('draws', 'test');
  const counts = Array(20).fill(0);
  for (let n = 0; n < 20_000; n++) {
    const pair = { pebbles: [...range(0, 19), 98, 99], black: 20 };
    counts[draw(pair, random)]++;
    if (n < 50) expect(sorted(pair.pebbles.slice(pair.black))).toEqual([98, 99]);
  }
  expect(counts).toHaveLength(20);
  // With 19 degrees of freedom, chance passes 43.8 one time in a thousand.
  expect(chiSquared(counts)).toBeLessThan(43.8);
});

it('chooses each black bag with equal chance, whatever its size', () => {
  const counts = [0, 0, 0];
  const bags = [range(101, 133), range(101, 200), range(101, 2000)];
  for (const { entry } of play(newMatch({ bags, strategy: 'random', maxTurns: 9000 })))
    counts[entry.chance[0]]++;
  // With 2 degrees of freedom, chance passes 13.8 one time in a thousand.
  expect(chiSquared(counts)).toBeLessThan(13.8);
});

it('keeps a view small, however many weights the bags have', () => {
  const match = newMatch({ bags: thrice([7, 7, ...range(101, 5100)]) });
  expect(game.view(match.state, 0).bags).toEqual(thrice({ light: { 7: 2 }, heavy: 5000 }));
});

it.each([[0], [1.5], ['1'], [1e9 + 1]])('refuses a record with a pebble of %j', (weight) => {
  expect(() => newMatch({ bags: thrice([weight]) })).toThrow('this is no bag of weights');
});

it('takes a first hand from one bag', () => {
  const match = newMatch({
    bags: [11, 12, 13].map((weight) => Array(33).fill(weight)),
    maxTurns: 1,
  });
  const [
    {
      events: [{ pair, hand }],
    },
  ] = play(match);
  expect(hand).toEqual(Array(10).fill(11 + pair));
});

it('lets nobody take a turn until everybody holds ten', () => {
  const match = newMatch();
  match.play({ seat: 0, action: { deal: true }, atMs: 0 });
  const [discard] = match.state.players[0].hand;
  expect(match.play({ seat: 0, action: { discard }, atMs: 0 })).toMatchObject({
    rule: 'NOT_ALL_DEALT',
  });
  expect(match.play({ seat: 0, action: { deal: true }, atMs: 0 })).toMatchObject({
    rule: 'ALREADY_DEALT',
  });
});

it('gives the win to the first of several winning first hands, once all are dealt', () => {
  const match = newMatch({ bags: thrice(Array(33).fill(10)) });
  for (const seat of [1, 2, 0]) {
    expect(match.outcome()).toBeUndefined();
    match.play({ seat, action: { deal: true }, atMs: 0 });
  }
  expect(match.result()).toMatchObject({ status: 'won', winners: [1], turns: 0 });
});

it('discards the first pebble of a weight, and draws to the end of the hand', () => {
  const match = newMatch({ players: 1, bags: thrice(Array(11).fill(50)) });
  match.play({ seat: 0, action: { deal: true }, atMs: 0 });
  match.state.players[0].hand = [1, 7, 2, 7, 3, 4, 5, 6, 8, 9];
  match.play({ seat: 0, action: { discard: 7 }, atMs: 0 });
  expect(match.state.players[0].hand).toEqual([1, 2, 7, 3, 4, 5, 6, 8, 9, 50]);
});

it('stops at the turn limit, though a win on the last turn counts', () => {
  const won = newMatch();
  Array.from(play(won));
  for (const [maxTurns, status] of [
    [won.state.turns, 'won'],
    [won.state.turns - 1, 'limit'],
  ]) {
    const match = newMatch({ maxTurns });
    Array.from(play(match));
    expect(match.result()).toMatchObject({ status, turns: maxTurns });
  }
});

it('goes round the table in-process, from a seat that the seed chooses', () => {
  const orders = range(1, 20).map((seed) =>
    [...play(newMatch({ seed: `${seed}`, maxTurns: 3 }))].map(({ entry }) => entry.seat).join(''),
  );
  expect(new Set(orders)).toEqual(new Set(['012012', '120120', '201201']));
});

it('calls bags winnable just when some ten of their pebbles weigh 100', () => {
  const bySearch = (weights, count = 10, sum = 100) =>
    count === 0
      ? sum === 0
      : weights.some((weight, at) => bySearch(weights.slice(at + 1), count - 1, sum - weight));
  const verdicts = fc
    .sample(fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 10, maxLength: 13 }), {
      seed: 1,
      numRuns: 200,
    })
    .map((weights) => {
      const winnable = isWinnable([weights.slice(0, 4), weights.slice(4, 8), weights.slice(8)]);
      expect(winnable).toBe(bySearch(weights));
      return winnable;
    });
  expect(new Set(verdicts).size).toBe(2);
  expect(isWinnable([[...Array(80).fill(1), 99]])).toBe(false);
  expect(isWinnable([[...Array(80).fill(1), 91]])).toBe(true);
});
