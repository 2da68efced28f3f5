import { conformance } from './conformance';
import { Refusal } from './errors';
import { toy } from './toy.fixture';

const probes = {
  plan: () => ({ config: { goal: 40 }, names: ['Ann', 'Bob', 'Cy'] }),
  anyAction: (_state, _seat, random) => ({ dice: random.below(4) }),
  disguise: (state, viewer) =>
    state.totals.forEach((_, seat) => seat !== viewer && state.totals[seat]++),
};

function failures(rules, ownProbes = {}) {
  const game = { ...toy, rules: { ...toy.rules, ...rules } };
  return conformance(game, { ...probes, ...ownProbes }).flatMap(([, check]) => {
    try {
      check();
      return [];
    } catch (error) {
      return [error.message];
    }
  });
}

const afterApply = (meddle) => ({
  apply(state, move, random) {
    const result = toy.rules.apply(state, move, random);
    meddle(result instanceof Refusal, state, random);
    return result;
  },
});

it('passes a sound game', () => expect(failures({})).toEqual([]));

let outside = 0;
it.each([
  ['a view of other seats', { view: ({ totals }) => ({ totals }) }, 'hidden state shows'],
  [
    'a refusal that changes the state',
    afterApply((refused, state) => refused && state.turns++),
    'changed the state',
  ],
  [
    'a refusal that draws',
    afterApply((refused, _, random) => refused && random.next()),
    'drew from the generator',
  ],
  [
    'state from outside the log',
    afterApply((_, state) => (state.extra = outside++)),
    'another state',
  ],
  ['chance from outside the seed', { chance: () => [outside++] }, 'two plays differ'],
  [
    'an illegal default',
    { defaultAction: () => ({ dice: 9 }) },
    'the default {"dice":9} is refused',
  ],
  ['a move out of turn', { waiting: () => [0] }, 'out of turn'],
])('catches %s', (_, rules, message) => {
  expect(failures(rules)).toContainEqual(expect.stringContaining(message));
});

it('fails probes that would check nothing', () => {
  expect(failures({}, { anyAction: () => ({ dice: 1 }), disguise: () => undefined })).toEqual([
    'no action was refused, so nothing was checked',
    'the disguise changes nothing, so nothing was checked',
  ]);
});
