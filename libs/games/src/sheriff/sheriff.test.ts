import { conformance, defaultNames, gameFrom, Match, playLocally } from '@cairn/engine';
import { sheriff } from '.';
import { GOODS, inValueOrder } from './goods';
import { scores } from './score';

const game = gameFrom(sheriff);
const { strategies, text } = game;
const [APPLE, CHEESE, BREAD, CHICKEN, WINE, SILK, PEPPER, BEER, SEAFOOD] = [
  0, 1, 2, 3, 7, 20, 21, 23, 24,
];
const times = (count, card) => Array(count).fill(card);
const EMPTY = { bag: [], declare: APPLE, bribe: 0 };

function newMatch(lineUp, { rounds = 1, deck, seed = 'seed' } = {}) {
  const seats = defaultNames(lineUp.length).map((name, seat) => ({ name, strategy: lineUp[seat] }));
  return new Match(game, {
    matchId: 'test',
    game: 'sheriff',
    gameVersion: 1,
    seed,
    seats,
    config: { rounds, deck },
  });
}
const play = (match) =>
  playLocally(
    match,
    match.header.seats.map(({ strategy }) => strategies.get(strategy)),
  );
const act = (match, seat, action) => match.play({ seat, action, atMs: 0 });
const treat = (match, ...pairs) =>
  act(match, 0, { treat: pairs.map(([merchant, treatment]) => ({ merchant, treatment })) });
const coins = (match) => match.state.players.map((player) => player.coins);

/** The first turn with these bags packed, for seat 0 to deal with. */
function market(sheriffCoins, ...bags) {
  const match = newMatch(times(bags.length + 1, 'basic'));
  match.state.players[0].coins = sheriffCoins;
  bags.forEach((packing, at) => {
    match.state.players[at + 1].hand = packing.bag ?? [];
    act(match, at + 1, { ...EMPTY, ...packing });
  });
  return match;
}

it.each(
  conformance(game, {
    plan: (random) => ({
      config: { rounds: 1 + random.below(2) },
      names: defaultNames(2 + random.below(4)),
    }),
    anyAction: ({ players }, seat, random) =>
      random.below(2)
        ? {
            bag: random.shuffled([...(players[seat].hand ?? []), SILK]).slice(random.below(10)),
            declare: random.pick(GOODS).id,
            bribe: random.below(100),
          }
        : {
            treat: [1, 2].map(() => ({
              merchant: random.below(players.length),
              treatment: random.pick(['wave', 'bribe', 'inspect']),
            })),
          },
    reveals: ({ type }) => type === 'treat' || type === 'scores',
    disguise(state, viewer, random) {
      const others = (cards) => cards.map(() => random.pick(GOODS).id);
      state.deck = others(state.deck);
      const packing = state.players.some(({ hand }) => hand);
      state.players.forEach((player, seat) => {
        if (seat === viewer) return;
        player.hand &&= others(player.hand);
        player.packed &&= packing
          ? { bag: [SILK], declare: WINE, bribe: 3 }
          : { ...player.packed, bag: others(player.packed.bag) };
        player.stall = player.stall.map((card) => (card >= SILK ? SILK + random.below(5) : card));
      });
    },
  }),
)('conforms: %s', (_, check) => expect(check).not.toThrow());

it('has the value order of the rules', () => {
  expect(inValueOrder(GOODS.map(({ id }) => id)).join(' ')).toBe(
    '24 20 21 22 23 7 3 2 9 6 4 1 8 5 0',
  );
});

describe('packing', () => {
  const pack = (name, hand, { coins = 80, round = 1 } = {}) =>
    strategies.get(name)({ seat: 0, round, hand, players: [{ coins }], bags: [] }).action;
  const CONTRABAND = [BEER, SEAFOOD, SEAFOOD, SILK];

  it.each([
    [
      'basic takes the commonest legal good',
      'basic',
      [APPLE, WINE, APPLE, SILK, SILK, SILK],
      {},
      [APPLE, APPLE],
      APPLE,
      0,
    ],
    [
      'basic breaks a tie by value',
      'basic',
      [BREAD, CHICKEN, CHEESE],
      { coins: -5 },
      [CHICKEN],
      CHICKEN,
      0,
    ],
    ['basic packs at most eight', 'basic', times(10, WINE), {}, times(8, WINE), WINE, 0],
    ['basic smuggles its one best card', 'basic', CONTRABAND, { coins: 4 }, [SEAFOOD], APPLE, 0],
    ['basic leaves the bag empty under 4 coins', 'basic', CONTRABAND, { coins: 3 }, [], APPLE, 0],
    ['greedy is basic in odd rounds', 'greedy', [WINE, SILK], { round: 3 }, [WINE], WINE, 0],
    [
      'greedy adds a card in even rounds',
      'greedy',
      [WINE, BEER, SILK],
      { round: 4, coins: 4 },
      [WINE, SILK],
      WINE,
      0,
    ],
    [
      'greedy adds none to eight',
      'greedy',
      [...times(9, WINE), SILK],
      { round: 2 },
      times(8, WINE),
      WINE,
      0,
    ],
    [
      'greedy adds none under 4 coins',
      'greedy',
      [WINE, SILK],
      { round: 2, coins: 3 },
      [WINE],
      WINE,
      0,
    ],
    [
      'greedy smuggles two of one good',
      'greedy',
      CONTRABAND,
      { round: 2 },
      [SEAFOOD, SEAFOOD],
      APPLE,
      0,
    ],
    ['bribed is basic with no illegal card', 'bribed', [WINE, APPLE], {}, [WINE], WINE, 0],
    ['bribed is basic with 5 coins', 'bribed', [WINE, SILK], { coins: 5 }, [WINE], WINE, 0],
    [
      'bribed skips what it cannot risk, and goes on',
      'bribed',
      [APPLE, WINE, SILK, BEER],
      { coins: 8 },
      [SILK, WINE],
      APPLE,
      5,
    ],
    ['bribed offers 5 for two illegal cards', 'bribed', [BEER, SILK], {}, [SILK, BEER], APPLE, 5],
    [
      'bribed offers 10 for more, in a bag of eight',
      'bribed',
      [...times(7, APPLE), ...times(3, SILK)],
      {},
      [...times(3, SILK), ...times(5, APPLE)],
      APPLE,
      10,
    ],
  ])('%s', (_, name, hand, setting, bag, declare, bribe) =>
    expect(pack(name, hand, setting)).toEqual({ bag, declare, bribe }),
  );

  it.each([
    [{ bag: times(9, WINE) }, 'BAG_TOO_FULL'],
    [{ bag: [SILK, SILK] }, 'NOT_IN_HAND'],
    [{ declare: SILK }, 'ILLEGAL_DECLARATION'],
    [{ bribe: 81 }, 'BRIBE_TOO_HIGH'],
    [{ bribe: -1 }, 'BAD_ACTION'],
    [{ bag: [SILK, WINE], declare: BREAD, bribe: 80 }, undefined],
  ])('of %j is refused as %s', (packing, rule) => {
    expect(
      act(newMatch(['basic', 'basic'], { deck: [...times(9, WINE), SILK] }), 1, {
        ...EMPTY,
        ...packing,
      }).rule,
    ).toBe(rule);
  });

  it('may offer nothing, and no more, in debt', () => {
    const match = newMatch(['basic', 'basic']);
    match.state.players[1].coins = -3;
    expect([1, 0].map((bribe) => act(match, 1, { ...EMPTY, bribe }).rule)).toEqual([
      'BRIBE_TOO_HIGH',
      undefined,
    ]);
  });
});

describe('a treatment', () => {
  const MIXED = { bag: [SILK, APPLE, WINE], bribe: 5 };

  it.each([
    ['wave', MIXED, [80, 80], MIXED.bag],
    ['bribe', MIXED, [85, 75], MIXED.bag],
    ['inspect', MIXED, [86, 74], [APPLE]],
    ['inspect', { bag: times(3, APPLE), bribe: 5 }, [74, 86], times(3, APPLE)],
    ['inspect', { bag: [] }, [80, 80], []],
  ])('of %s on %j moves coins and cards', (treatment, packing, after, stall) => {
    const match = market(80, packing);
    treat(match, [1, treatment]);
    expect([coins(match), match.state.players[1].stall]).toEqual([after, stall]);
  });

  it('is paid in full, and the debt lowers the score', () => {
    const match = market(80, { bag: times(8, SILK) });
    match.state.players[1].coins = 10;
    treat(match, [1, 'inspect']);
    expect(scores(match.state.players).map(({ total }) => total)).toEqual([112, -22]);
  });

  it('needs 16 coins before each inspection', () => {
    const match = market(16, { bag: [APPLE] }, { bag: [SILK], bribe: 2 }, { bag: [SILK] });
    expect(treat(match, [1, 'inspect']).rule).toBeUndefined();
    expect(treat(match, [3, 'inspect']).rule).toBe('TOO_POOR_TO_INSPECT');
    expect(treat(match, [2, 'bribe'], [3, 'inspect']).rule).toBeUndefined();
  });

  it('of several bags is refused alike, whatever is in them', () => {
    const [honest, lying] = [APPLE, SILK].map((card) =>
      treat(market(16, { bag: [card] }, {}), [1, 'inspect'], [2, 'inspect']),
    );
    expect([honest.rule, lying]).toEqual(['TOO_POOR_TO_INSPECT', honest]);
  });

  it('is given once to a bag', () =>
    expect(treat(market(80, {}, {}), [1, 'wave'], [1, 'wave']).rule).toBe('NO_SUCH_BAG'));
});

describe('a sheriff', () => {
  function rule(name, match) {
    const done = [];
    while (match.state.turns === 0) {
      const { events } = act(match, 0, strategies.get(name)(game.view(match.state, 0)).action);
      done.push(...events.map(({ treatment, merchant }) => `${treatment} ${merchant}`));
    }
    return done.join(', ');
  }
  const [HONEST, LYING, BRIBING] = [{ bag: [APPLE] }, { bag: [SILK] }, { bag: [SILK], bribe: 5 }];

  it.each([
    ['basic', 80, [BRIBING, HONEST], 'inspect 1, inspect 2'],
    ['basic', 17, [HONEST, BRIBING], 'inspect 1, wave 2'],
    ['basic', 17, [LYING, BRIBING], 'inspect 1, inspect 2'],
    ['greedy', 12, [HONEST, BRIBING, HONEST, LYING], 'wave 1, bribe 2, inspect 3, wave 4'],
    ['bribed', 80, [BRIBING, BRIBING, LYING, HONEST], 'inspect 4, inspect 1, bribe 2, wave 3'],
    ['bribed', 15, [BRIBING, BRIBING, BRIBING], 'wave 3, wave 1, bribe 2'],
    ['bribed', 80, [BRIBING], 'inspect 1'],
  ])('who is %s with %d coins deals with %j', (name, sheriffCoins, bags, done) => {
    expect(rule(name, market(sheriffCoins, ...bags))).toBe(done);
  });

  it('waves everybody through by default, as a merchant by default packs nothing', () => {
    expect(market(80, BRIBING).defaultAction(0)).toEqual({
      treat: [{ merchant: 1, treatment: 'wave' }],
    });
    expect(newMatch(['basic', 'basic']).defaultAction(1)).toEqual(EMPTY);
  });
});

describe('the deck', () => {
  const HAND = [APPLE, WINE, BEER, PEPPER, SILK, SEAFOOD, CHEESE, BREAD, APPLE, APPLE];

  it('deals confiscated cards again, in the order of packing', () => {
    const match = newMatch(['basic', 'bribed'], { deck: [...HAND, CHICKEN, CHICKEN, CHICKEN] });
    const packs = [...play(match)].flatMap(({ events }) =>
      events.filter(({ type }) => type === 'pack'),
    );
    expect(packs[1].hand).toEqual([
      CHICKEN,
      CHICKEN,
      CHICKEN,
      SEAFOOD,
      SILK,
      PEPPER,
      BEER,
      WINE,
      BREAD,
      CHEESE,
    ]);
    expect(match.result().status).toBe('won');
  });

  it('says when it runs out', () => {
    const match = newMatch(['basic', 'basic'], { deck: [...HAND, CHICKEN] });
    Array.from(play(match));
    expect(match.result()).toMatchObject({
      status: 'abandoned',
      winners: [],
      reason: expect.stringContaining('round 1, turn 2: seat 0 needs 10 cards, and it has 1'),
    });
  });

  it('is drawn evenly from the fifteen goods when no file gives it', () => {
    const { deck } = newMatch(times(7, 'basic'), { rounds: 5 }).state;
    const chiSquared = GOODS.reduce(
      (sum, { id }) => sum + (deck.filter((card) => card === id).length - 140) ** 2 / 140,
      0,
    );
    // With 14 degrees of freedom, chance passes 36.1 one time in a thousand.
    expect([deck.length, chiSquared < 36.1]).toEqual([2100, true]);
  });
});

it('scores bonus cards, kings and queens, with ties to the lower seat', () => {
  const stalls = [[CHEESE, CHEESE, CHEESE], [SILK], [CHEESE, APPLE]];
  // Seat 0 is king of Cheese, seat 1 its queen by three bonus cards, and seat 2 the sole holder of Apple.
  expect(scores(stalls.map((stall) => ({ coins: 1, stall }))).map(({ total }) => total)).toEqual([
    1 + 9 + 19,
    1 + 9 + 9 + 9,
    1 + 5 + 20,
  ]);
});

it('ranks level scores by seat, and tells each bag and the make-up of each score', () => {
  const match = newMatch(['greedy', 'bribed'], {
    deck: [SILK, ...times(9, APPLE), ...times(10, WINE)],
  });
  const story = [...play(match)]
    .flatMap(({ events }) => events.map((event) => text.tell(event, match.names)))
    .join('\n');
  expect(story).toContain('packs 1 Silk, 7 Apple; declares Apple; offers 5 coins');
  expect(story).toContain(
    "player1 takes a bribe of 5 coins, and lets player2's bag (declared as 8 Apple) through\n    coins: player1 has 85, player2 has 75",
  );
  expect(story).toContain(
    "player2 inspects player1's bag (declared as 8 Wine) and finds it honest; player2 pays a fine of 16 coins",
  );
  expect(story).toContain('player2 draws 1 Silk, 9 Apple');
  expect(story).not.toContain('seat');
  expect(story).toMatch(
    /player2 scores 130\n +59 +coins\n +23 +stall: 1 Silk, 7 Apple\n +9 +bonus cards: 3 Cheese\n +20 +king of Apple\n +19 +king of Cheese/,
  );

  const finished = { header: match.header, state: match.state, end: match.result() };
  expect(text.summary(finished)).toBe('0 GREEDY 154\n1 BRIBED 130');
  const seats = [{ name: 'Ann Lee', strategy: 'person' }, match.header.seats[1]];
  expect(text.summary({ ...finished, header: { seats } })).toBe('0 Ann_Lee 154\n1 BRIBED 130');
  match.state.players[1].coins += 24;
  expect([text.summary(finished), match.result().winners]).toEqual([
    '0 GREEDY 154\n1 BRIBED 154',
    [0, 1],
  ]);
});
