import { choose, strategyKey } from './strategy';
import { toy } from './toy.fixture';

const draw = (seat, turn, rules = toy) =>
  choose(rules, (_view, _memory, random) => ({ action: random.below(10) }), strategyKey('s'), {
    seat,
    turn,
    view: {},
  }).action;

it('draws the same for one turn in any process', () => expect(draw(3, 7)).toBe(draw(3, 7)));

it('draws independently for neighbouring turns and seats', () => {
  for (const neighbour of [(turn) => draw(0, turn + 1), (turn) => draw(1, turn)]) {
    const cells = Array(100).fill(0);
    for (let turn = 0; turn < 20_000; turn += 2) cells[draw(0, turn) * 10 + neighbour(turn)]++;
    // Chi-squared with 99 degrees of freedom passes 148.2 one time in a thousand.
    expect(cells.reduce((sum, seen) => sum + (seen - 100) ** 2 / 100, 0)).toBeLessThan(148.2);
  }
});

it('does not ask a seat that has no choice', () => {
  expect(draw(0, 0, { ...toy, forcedAction: () => 'forced' })).toBe('forced');
});
