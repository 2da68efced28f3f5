import { Random } from '@cairn/engine';
import { census } from './bags';
import { newMatch, play, range } from './match.fixture';
import { strategies } from './strategies';

const ask = (name, hand, bag = [], memory = undefined, random = Random.fromSeed('s', 'test')) =>
  strategies[name]({ hand, bags: [bag, [], []].map(census) }, memory, random);
const always = (roll) => ({ below: () => roll, pick: (items) => items[3] });

const OVER = [1, 2, 3, 4, 5, 6, 7, 8, 30, 40]; // 106
const UNDER = range(1, 10);

function turnsToEnd(setting, matches) {
  return range(1, matches).map((seed) => {
    const match = newMatch({ ...setting, seed: `${seed}` });
    Array.from(play(match));
    return match.result();
  });
}

it('greedy drops the heaviest when over 100, else the lightest', () => {
  expect([OVER, UNDER].map((hand) => ask('greedy', hand).action.discard)).toEqual([40, 1]);
});

it('random drops any pebble', () => {
  const random = Random.fromSeed('s', 'test');
  expect(
    new Set(range(1, 200).map(() => ask('random', UNDER, [], undefined, random).action.discard)),
  ).toEqual(new Set(UNDER));
});

describe('odds', () => {
  it('drops the pebble whose need is commonest, and the heaviest on a tie', () => {
    expect(ask('odds', OVER, [2, 2, 24, 34]).action).toEqual({ discard: 8 });
    expect(ask('odds', OVER, [2, 24, 50]).action).toEqual({ discard: 30 });
  });

  it('plays as greedy when no need occurs, and counts such turns running', () => {
    expect(ask('odds', OVER, [99], [4, 9, 0])).toEqual({
      action: { discard: 40 },
      memory: [5, 10, 0],
    });
    expect(ask('odds', OVER, [2], [4, 9, 0]).memory).toEqual([0, 10, 0]);
  });

  it.each([
    [[29, 119, 0], 0, false],
    [[30, 30, 0], 2, true],
    [[0, 120, 0], 2, true],
    [[30, 120, 0], 3, false],
  ])('with counts %j and a roll of %d in 100, starts a burst: %s', (memory, roll, bursts) => {
    expect(ask('odds', OVER, [], memory, always(roll)).action.discard).toBe(bursts ? 4 : 40);
  });

  it('bursts for twenty turns, and then counts from nothing', () => {
    let memory = [30, 200, 0];
    const discards = range(1, 21).map(() => {
      const choice = ask('odds', OVER, [], memory, always(0));
      memory = choice.memory;
      return choice.action.discard;
    });
    expect(discards).toEqual([...Array(20).fill(4), 40]);
    expect(memory).toEqual([1, 1, 0]);
  });

  it.each([
    [1, 115],
    [3, 185],
    [9, 800],
  ])('always ends a match of %d, in a median of about %d turns', (players, median) => {
    const ends = turnsToEnd({ players, maxTurns: 100_000 }, 201);
    expect(ends.every(({ status }) => status === 'won')).toBe(true);
    const found = ends.map(({ turns }) => turns).sort((one, other) => one - other)[100];
    expect(Math.abs(found / median - 1)).toBeLessThan(0.2);
  });
});
