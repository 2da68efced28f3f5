import { conformance } from './check-game';
import { gameFrom } from './game';
import { toyDefinition as toy } from './toy.fixture';

const probes = {
  plan: () => ({ config: { goal: 40 }, names: ['Ann', 'Bob', 'Cy'] }),
  anyAction: (_state, _seat, random) => ({ dice: random.below(4) }),
  disguise: (state, viewer) =>
    state.totals.forEach((_, seat) => seat !== viewer && state.totals[seat]++),
};

function failures(parts, ownProbes = {}) {
  return conformance(gameFrom({ ...toy, ...parts }), { ...probes, ...ownProbes }).flatMap(
    ([, check]) => {
      try {
        check();
        return [];
      } catch (error) {
        return [error.message];
      }
    },
  );
}

const announceAll = { events: { announce: (pips) => pips } };

it.each([
  ['a sound game', {}],
  ['a game that lists its actions', { actions: () => [{ dice: 1 }, { dice: 2 }] }],
])('passes %s', (_, parts) => expect(failures(parts)).toEqual([]));

let outside = 0;
it.each([
  ['a view of other seats', { view: ({ totals }) => ({ totals }) }, 'hidden state shows'],
  [
    'a refusal that changes the state',
    { refuse: (state, seat, action) => toy.refuse(state, seat, action) && `no ${state.goal++}` },
    'changed the state',
  ],
  [
    'state from outside the log',
    { apply: (state, ...rest) => ((state.extra = outside++), toy.apply(state, ...rest)) },
    'another state',
  ],
  ['chance from outside the seed', { events: { chance: () => [outside++] } }, 'two plays differ'],
  [
    'an illegal default',
    { defaultAction: () => ({ dice: 9 }) },
    'the default {"dice":9} is refused',
  ],
  ['a move out of turn', { waiting: () => [0] }, 'out of turn'],
  ['a listed action that is illegal', { actions: () => [{ dice: 3 }] }, '{"dice":3} is refused'],
  ['a waiting seat with no action', { actions: () => [] }, 'has no action'],
  [
    'a refusal that gives a secret away',
    { refuse: (state, seat, action) => toy.refuse(state, seat, action) && `no: ${state.totals}` },
    'hidden state shows in a refusal',
  ],
  [
    'actions that depend on a secret',
    { actions: ({ totals }, seat) => [{ dice: 1 + (totals.at(seat - 1) % 2) }] },
    'hidden state shows in the actions',
  ],
  ['a secret throw that is announced', announceAll, 'which their view does not show'],
])('catches %s', (_, parts, message) => {
  expect(failures(parts)).toContainEqual(expect.stringContaining(message));
});

it('accepts an announcement that is meant to reveal something', () => {
  expect(failures(announceAll, { reveals: () => true })).toEqual([]);
});

it('fails probes that would check nothing', () => {
  expect(failures({}, { anyAction: () => ({ dice: 1 }), disguise: () => undefined })).toEqual([
    'no action was refused, so nothing was checked',
    'the disguise changes nothing, so nothing was checked',
  ]);
});
