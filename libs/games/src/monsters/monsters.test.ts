import {
  conformance,
  defaultNames,
  gameFrom,
  Match,
  playLocally,
  RecordReader,
} from '@cairn/engine';
import fc from 'fast-check';
import { monsters } from '.';
import { planFrom, scriptedHost } from '../host.fixture';
import { gridMap } from './grid';
import { readMap } from './map-file';
import { playMonsters } from './program';
import { countsOf } from './text';

const game = gameFrom(monsters);
const LINE = `Acton east=Concord
Concord east=Lexington west=Acton
Lexington east=Belmont west=Concord
Belmont east=Boston west=Lexington
Boston west=Belmont
`;
const grid = (side) => readMap('grid', gridMap(side, side), () => undefined);

/** Plays with each monster's landing, direction and stay given, and checks that the record verifies. */
function steered(map, plans, options) {
  const result = playMonsters({
    map,
    monsters: plans.length,
    land: (monster) => plans[monster - 1][0],
    road: (monster, _city, roads) =>
      plans[monster - 1][1] in roads ? plans[monster - 1][1] : Object.keys(roads)[0],
    stayMs: (monster) => plans[monster - 1][2],
    ...options,
  });
  const reader = new RecordReader(() => game);
  Array.from(reader.steps(result.record.split('\n')));
  expect(result).toMatchObject(countsOf(reader.current.match.state));
  return result;
}

function newMatch(config, herds = 2, seed = 'seed') {
  const seats = defaultNames(herds).map((name) => ({ name, strategy: 'roam' }));
  const whole = { map: grid(4), monsters: 4, maxMoves: 20, stayMs: [10, 10], ...config };
  return new Match(game, {
    matchId: 'test',
    game: 'monsters',
    gameVersion: 1,
    seed,
    seats,
    config: whole,
  });
}

it.each(
  conformance(game, {
    plan: (random) => ({
      config: { map: grid(4), monsters: 3 + random.below(9), maxMoves: 10, stayMs: [0, 20] },
      names: defaultNames(1 + random.below(3)),
    }),
    anyAction: (_state, _seat, random) => ({
      monster: random.below(8),
      ...(random.below(4) ? {} : { city: 0 }),
    }),
    reveals: ({ type }) => type === 'fight',
    disguise({ herds }, viewer) {
      herds.forEach((herd, seat) => seat !== viewer && herd.forEach((plan) => plan[0]++));
    },
  }),
)('conforms: %s', (_, check) => expect(check).not.toThrow());

describe('the worked example', () => {
  it.each([
    [
      120,
      'Lexington',
      360,
      'Acton east=Concord\nConcord west=Acton\nBelmont east=Boston\nBoston west=Belmont\n',
    ],
    [
      250,
      'Belmont',
      500,
      'Acton east=Concord\nConcord east=Lexington west=Acton\nLexington west=Concord\nBoston\n',
    ],
  ])('with stays of 100 and %d ms destroys %s', (stayMs, city, atMs, world) => {
    const heard = [];
    const result = steered(
      LINE,
      [
        ['Acton', 'east', 100],
        ['Boston', 'west', stayMs],
      ],
      { onFight: (fight) => heard.push(fight) },
    );
    expect(result).toMatchObject({
      fights: [{ city, monsters: [1, 2], atMs }],
      world,
      destroyed: 1,
      survivors: 0,
    });
    expect(heard).toEqual(result.fights);
  });
});

it("lets two monsters that head for each other's city meet, and not pass", () => {
  const { fights, moves } = steered(LINE, [
    ['Concord', 'east', 5],
    ['Lexington', 'west', 5],
  ]);
  expect([fights.map(({ city }) => city), moves]).toEqual([['Lexington'], 1]);
});

it('counts once a monster that tires and is then killed, and plays on', () => {
  const plans = [
    ['Acton', 'east', 1],
    ['Lexington', 'west', 10],
    ['Boston', 'west', 100],
  ];
  expect(steered(LINE, plans, { maxMoves: 1 })).toMatchObject({
    fights: [{ city: 'Concord', atMs: 20 }],
    survivors: 1,
    neverLanded: 0,
    moves: 3,
  });
});

it('lets a trapped monster be killed, along a one-way road', () => {
  expect(
    steered('A east=B', [
      ['B', 'east', 1],
      ['A', 'east', 10],
    ]),
  ).toMatchObject({ fights: [{ city: 'B' }], world: 'A\n', moves: 1 });
});

it('traps a monster whose roads lead only to fallen cities', () => {
  const plans = [
    ['Acton', 'east', 2],
    ['Concord', 'west', 3],
    ['Concord', 'west', 3],
  ];
  expect(steered(LINE, plans)).toMatchObject({ destroyed: 1, survivors: 1, moves: 0 });
});

it('never lands a monster when no city is left', () => {
  expect(playMonsters({ map: '__proto__', monsters: 5 })).toMatchObject({
    destroyed: 1,
    survivors: 0,
    neverLanded: 3,
    world: '',
  });
});

it('accounts for every monster, in the order of time, whatever the number of herds', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: 1, max: 9 }),
      fc.string(),
      (count, herds, seed) => {
        const [match, single] = [herds, 1].map((seats) =>
          newMatch({ monsters: count, stayMs: [0, 5] }, seats, seed),
        );
        const [moves, singleMoves] = [match, single].map((each) =>
          [...playLocally(each, Array(9).fill(game.strategies.get('roam')))].map(({ entry }) => [
            entry.atMs,
            entry.action,
            entry.chance,
          ]),
        );
        const { destroyed, survivors, neverLanded } = countsOf(match.state);
        expect(2 * destroyed + survivors + neverLanded).toBe(count);
        expect(match.state.monsters.every((monster) => monster.moves <= 20)).toBe(true);
        expect(moves).toEqual(singleMoves);
      },
    ),
    { seed: 1 },
  );
});

it('takes each open road with equal chance', () => {
  const { record } = playMonsters({
    map: 'Hub north=A east=B west=C\nA south=Hub\nB west=Hub\nC east=Hub',
    monsters: 1,
    maxMoves: 6000,
    seed: 's',
  });
  const counts = [1, 2, 3].map((city) => record.split(`"chance":[${city}`).length - 1);
  // With 2 degrees of freedom, chance passes 13.8 one time in a thousand.
  expect(counts.reduce((sum, seen) => sum + (seen - 1000) ** 2 / 1000, 0)).toBeLessThan(13.8);
});

it.each([
  null,
  { names: ['A'], roads: [0, -1, -1, -1] },
  { names: ['A'], roads: [1, -1, -1, -1] },
  { names: [1], roads: [-1, -1, -1, -1] },
  { names: ['A'], roads: [] },
])('refuses a record whose map is %j', (map) => {
  expect(() => newMatch({ map })).toThrow('this is no map');
});

it('refuses a monster that is early or out of order, and a choice that should be drawn', () => {
  const match = newMatch();
  const rule = (action, atMs) => match.play({ seat: 0, action, atMs }).rule;
  expect([
    rule({ monster: 1 }, 9),
    rule({ monster: 3 }, 10),
    rule({ monster: 1, city: 0 }, 10),
  ]).toEqual(['NOT_DUE', 'NOT_NEXT', 'NOT_STEERED']);
});

it.each([
  [{ monsters: 0 }, 'monsters must be a whole number from 1'],
  [{ stay: 5 }, 'Unrecognized key: "stay"'],
  [{ land: 'Acton' }, 'land: expected a function'],
  [
    { stayMs: () => -1.2 },
    "stayMs, for monster 1, must be a whole number from 0 to 3,600,000, not '-1'",
  ],
  [{ stayMs: [9, 1] }, 'the shorter stay comes first'],
  [{ land: () => 'Paris' }, "land: 'Paris', for monster 1, is no standing city"],
  [
    { land: () => 'Acton', road: () => 'west' },
    "road: monster 1 cannot go 'west' from 'Acton', only east",
  ],
  [{ map: 'A up=B' }, "map:1: 'up' is not north"],
])('tells a program what is wrong with %j', (options, message) => {
  expect(() => playMonsters({ map: LINE, monsters: 1, ...options })).toThrow(message);
});

describe('the command', () => {
  const plan = (given, mode) =>
    planFrom(game, { map: 'map', monsters: '3', ...given }, scriptedHost({ map: LINE }), mode);

  it('has stays of 10 to 100 ms in-process and none on the services, unless told', async () => {
    const plans = await Promise.all([
      plan({}, 'local'),
      plan({}, 'services'),
      plan({ stay: '7' }, 'local'),
      plan({ stay: '1-2' }, 'services'),
    ]);
    expect(plans.map(({ config }) => config.stayMs)).toEqual([
      [10, 100],
      [0, 0],
      [7, 7],
      [1, 2],
    ]);
    expect(plans[0]).toMatchObject({
      config: { maxMoves: 10_000 },
      names: ['herd1', 'herd2', 'herd3'],
    });
  });

  it.each([
    { stay: '9-1' },
    { stay: '-5' },
    { stay: '3600001' },
    { monsters: undefined },
    { concurrency: '0' },
  ])('refuses %j', async (given) => {
    await expect(plan(given, 'local')).rejects.toThrow(`--${Object.keys(given)[0]}`);
  });
});
