import {
  conformance,
  defaultNames,
  gameFrom,
  Match,
  playLocally,
  Random,
  writeStep,
} from '@cairn/engine';
import fc from 'fast-check';
import { colors } from '.';
import { DECK, scoreOf, sorted, SUITS } from './cards';

const game = gameFrom(colors);
const { strategies } = game;
const cards = (text) => text.split(' ');

function newMatch({ players = 3, decks = 1, seed = 'seed', strategy = 'best' } = {}) {
  const seats = defaultNames(players).map((name) => ({ name, strategy }));
  return new Match(game, {
    matchId: 'test',
    game: 'colors',
    gameVersion: 1,
    seed,
    seats,
    config: { decks },
  });
}
const play = (match) =>
  playLocally(
    match,
    match.header.seats.map(({ strategy }) => strategies.get(strategy)),
  );

/** A match at the start of a phase, and a way to move for the seat that is due. */
function at(phase) {
  const match = newMatch();
  const steps = play(match);
  while (match.state.phase !== phase) steps.next();
  const [seat] = match.waiting();
  return {
    match,
    hand: match.state.hands[seat],
    pile: match.state.pile,
    seat,
    act: (action, by = seat) => match.play({ seat: by, action, atMs: 0 }),
  };
}

const settings = fc.record({
  players: fc.integer({ min: 2, max: 4 }),
  decks: fc.integer({ min: 1, max: 4 }),
  seed: fc.string(),
  strategy: fc.constantFrom('best', 'random'),
});

it.each(
  conformance(game, {
    plan: (random) => ({
      config: { decks: 1 + random.below(4) },
      names: defaultNames(2 + random.below(3)),
    }),
    anyAction({ hands, pile }, seat, random) {
      const some = (from, most) =>
        random.shuffled([...from, 'AH']).slice(0, most - random.below(2));
      return random.pick([
        { color: 'S' },
        { order: hands[seat] },
        { dump: some(hands[seat], 5) },
        { take: some(pile, 2), give: some(hands[seat], 2) },
      ]);
    },
    disguise(state, viewer, random) {
      const others = (hand) => hand.map(() => random.pick(DECK));
      state.hands = state.hands.map((hand, seat) => (seat === viewer ? hand : others(hand)));
      state.aside = others(state.aside);
    },
  }),
)('conforms: %s', (_, check) => expect(check).not.toThrow());

it('goes from the Jack to the scores in order, and keeps every card', () => {
  fc.assert(
    fc.property(settings, (setting) => {
      const { players, decks } = setting;
      const match = newMatch(setting);
      const { jackDeal, chooser } = match.state;
      expect(jackDeal.findIndex((card) => card[0] === 'J')).toBe(jackDeal.length - 1);
      expect([chooser, game.view(match.state, chooser).hand]).toEqual([
        (jackDeal.length - 1) % players,
        [],
      ]);

      const seats = [...Array(players).keys()];
      const round = seats.map((step) => (chooser + step) % players);
      expect([...play(match)].map(({ entry }) => entry.seat)).toEqual([
        chooser,
        ...seats,
        ...round,
        ...round,
      ]);
      const { hands, pile, aside } = match.state;
      expect(hands.map((hand) => hand.length)).toEqual(
        seats.map(() => Math.floor((52 * decks) / players) - 5),
      );
      expect([pile.length, aside.length]).toEqual([5 * players, (52 * decks) % players]);
      expect(sorted([...hands.flat(), ...pile, ...aside])).toEqual(
        DECK.flatMap((card) => Array(decks).fill(card)),
      );
    }),
    { seed: 1 },
  );
});

it('sorts by suit and then from the Ace down, and counts the colour twice', () => {
  expect(sorted(cards('2C 10H AD JH 2H KS AH'))).toEqual(cards('AH JH 10H 2H KS AD 2C'));
  expect(scoreOf(cards('AH KS QD JC 10S 2H'), 'S')).toBe(14 + 26 + 12 + 11 + 20 + 2);
});

it('waits until all have sorted, in any order', () => {
  const { match, act, hand } = at('sort');
  expect(act({ order: hand }).rule).toBe('NOT_SORTED');
  expect(act({ dump: hand.slice(0, 5) }).rule).toBe('WRONG_PHASE');
  for (const seat of [2, 0]) act({ order: sorted(match.state.hands[seat]) }, seat);
  expect([match.state.phase, match.waiting()]).toEqual(['sort', [1]]);
});

it('takes a dump of five held cards, from the seat that is due', () => {
  const { act, hand, seat } = at('dump');
  expect(act({ dump: hand.slice(0, 4) }).rule).toBe('DUMP_SIZE');
  expect(act({ dump: Array(5).fill(hand[0]) }).rule).toBe('NOT_IN_HAND');
  expect(act({ dump: hand.slice(0, 5) }, (seat + 1) % 3).rule).toBe('NOT_YOUR_MOVE');
});

it('lets a seat retake its own dump, and the next seat take what it put back', () => {
  const { match, act, hand, pile, seat } = at('swap');
  expect(act({ take: pile.slice(0, 3), give: hand.slice(0, 3) }).rule).toBe('SWAP_SIZE');
  expect(act({ take: [pile[0]], give: [] }).rule).toBe('SWAP_SIZE');
  expect(act({ take: [hand[1]], give: [hand[0]] }).rule).toBe('NOT_IN_PILE');
  expect(act({ take: [pile[0]], give: [pile[1]] }).rule).toBe('NOT_IN_HAND');
  act({ take: [pile[0]], give: [hand[0]] });
  const next = (seat + 1) % 3;
  act({ take: [hand[0]], give: [match.state.hands[next][0]] }, next);
  expect([
    match.state.hands[seat].includes(pile[0]),
    match.state.hands[next].includes(hand[0]),
  ]).toEqual([true, true]);
});

it('shares the win on a tie', () => {
  const state = { phase: 'over', color: 'H', hands: [['5H'], ['9S'], ['10C']] };
  expect([game.winners(state), game.scores(state)]).toEqual([
    [0, 2],
    [10, 9, 10],
  ]);
});

it('has Hearts, the first five and no swap as its defaults', () => {
  const [color, dump, swap] = ['color', 'dump', 'swap'].map(at);
  expect([color, dump, swap].map(({ match, seat }) => match.defaultAction(seat))).toEqual([
    { color: 'H' },
    { dump: dump.hand.slice(0, 5) },
    { take: [], give: [] },
  ]);
});

describe('best', () => {
  const random = Random.fromSeed('s', 'test');
  const ask = (phase, pile = []) =>
    strategies.get('best')(
      { phase, color: 'H', hand: cards('4H 2H AS 9S 7D 6D 5C 3C'), pile },
      undefined,
      random,
    ).action;

  it('picks any colour', () =>
    expect(new Set(Array.from({ length: 50 }, () => ask('color').color))).toEqual(new Set(SUITS)));
  it('dumps the five that count least', () =>
    expect(ask('dump')).toEqual({ dump: cards('3C 2H 5C 6D 7D') }));
  it.each([
    ['2S 3D', [], []],
    ['4S 4D', ['4S'], ['3C']],
    ['KS 7H 9C', ['7H', 'KS'], ['3C', '2H']],
  ])('swaps from %s just where it gains', (pile, take, give) =>
    expect(ask('swap', cards(pile))).toEqual({ take, give }),
  );
});

it('writes a score.txt whose sums a person can check', () => {
  fc.assert(
    fc.property(settings, (setting) => {
      const match = newMatch(setting);
      let text = '';
      const append = (_, lines) => (text += lines);
      for (const step of play(match)) writeStep(game, match, step, append);
      writeStep(game, match, { entry: match.result(), events: [] }, append);

      for (const [, terms, total, twice] of text.matchAll(
        /([\d +]+) = (\d+)(?:, twice = (\d+))?/g,
      )) {
        const sum = terms.split('+').reduce((all, term) => all + Number(term), 0);
        expect([Number(total), Number(twice ?? 2 * sum)]).toEqual([sum, 2 * sum]);
      }
      const scores = match.state.hands.map((hand) => scoreOf(hand, match.state.color));
      expect([...text.matchAll(/Score .* = (\d+)/g)].map(([, score]) => Number(score))).toEqual(
        scores,
      );
      expect(text).toMatch(
        new RegExp(
          `gets J.*picks .*as dealt.*Set aside.*as sorted.*dumps.*Swaps.*with ${Math.max(...scores)}\n$`,
          's',
        ),
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});
