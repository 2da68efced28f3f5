import { scratchFolder } from '@cairn/launcher/testing';
import fc from 'fast-check';
import { join } from 'node:path';
import { checkGame, play, verify } from './index';

/** A bot that gives the same answer to every question. */
const always = (action) =>
  `exec:read hello; echo '{"type":"ready"}'; while read -r line; do id=\${line#*'"id":'}; echo '{"id":'\${id%%,*}',"action":${JSON.stringify(action)}}'; done`;
const movesOf = (record) =>
  record
    .split('\n')
    .filter((line) => line.startsWith('{"kind":"act"'))
    .map((line) => JSON.parse(line));

/** Everybody is asked at once. The first to buzz ends that phase, and answers alone. */
const quiz = {
  name: 'quiz',
  seats: { min: 3, max: 3 },
  setup: () => ({ toBuzz: [0, 1, 2], answerer: null, rounds: 0 }),
  waiting: ({ toBuzz, answerer }) => (answerer === null ? toBuzz : [answerer]),
  view: ({ answerer }) => ({ answerer }),
  refuse: (_state, _seat, { buzz }) => (typeof buzz === 'boolean' ? undefined : 'buzz or not'),
  apply(state, seat, { buzz }) {
    state.toBuzz = state.toBuzz.filter((other) => other !== seat);
    if (state.answerer === null && buzz) state.answerer = seat;
    else if (state.answerer !== null || state.toBuzz.length === 0)
      Object.assign(state, { toBuzz: [0, 1, 2], answerer: null, rounds: state.rounds + 1 });
  },
  defaultAction: () => ({ buzz: false }),
  winners: ({ rounds }) => (rounds === 2 ? [0] : undefined),
  strategies: {
    keen: () => ({ action: { buzz: true } }),
    random: (_view, _memory, random) => ({ action: { buzz: random.below(2) === 0 } }),
  },
};

describe('when one move ends a phase for the other seats', () => {
  it.each([
    ['strategies', 'keen'],
    ['bots', always({ buzz: true })],
  ])('drops the answers of %s, with no fault', async (_, last) => {
    const { record } = await play({
      game: quiz,
      strategies: ['default', 'keen', last],
      moveTimeoutMs: 20_000,
    });
    expect(movesOf(record).map(({ seat }) => seat)).toEqual([0, 1, 1, 0, 1, 1]);
    expect(record).not.toContain('"fault"');
  });

  it('writes a record that verifies, whoever buzzes', () =>
    fc.assert(
      fc.asyncProperty(fc.string(), async (seed) => {
        const { record } = await play({ game: quiz, strategies: ['random'], seed });
        expect(verify(record, { game: quiz }).verdict).toBe('pass');
      }),
      { seed: 1, numRuns: 30 },
    ));

  it('passes checkGame', () => expect(checkGame(quiz)).toContain('a match ends'));
});

/** One seat makes one move, which may be anything. */
const once = {
  name: 'once',
  seats: { min: 1, max: 1 },
  setup: () => ({ moves: 0 }),
  waiting: () => [0],
  view: () => ({}),
  refuse: () => undefined,
  apply: (state) => void state.moves++,
  defaultAction: () => ({}),
  winners: ({ moves }) => (moves > 0 ? [0] : undefined),
};
const playing = (strategy) => ({ ...once, strategies: { mine: strategy } });

it('plays any JSON as an action, and its record verifies', () =>
  fc.assert(
    fc.asyncProperty(
      fc.jsonValue().filter((action) => action !== null),
      async (action) => {
        const game = playing(() => ({ action }));
        expect(verify((await play({ game })).record, { game }).verdict).toBe('pass');
      },
    ),
    { seed: 1, numRuns: 50, examples: [[[1, 2]]] },
  ));

it.each([
  ['a Set', () => ({ action: { cards: new Set() } }), 'action.cards is a Set'],
  ['nothing', () => undefined, 'must return {action}'],
  ['a promise', async () => ({ action: {} }), 'a strategy returned a promise'],
  ['a promise that fails', () => Promise.reject(new Error('late')), 'cannot be async'],
])('explains a strategy that returns %s', async (_, strategy, message) => {
  await expect(play({ game: playing(strategy) })).rejects.toThrow(message);
  await expect(play({ game: once, strategies: [strategy] })).rejects.toThrow(message);
});

it('counts a deeply nested action as illegal, from a bot and in a record', async () => {
  const deep = `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
  const folder = scratchFolder({ lines: `{"id":0,"action":${deep}}\n` });
  const bot = `exec:read hello; echo '{"type":"ready"}'; read act; cat ${join(folder, 'lines')}; read end`;
  const { record } = await play({ game: once, strategies: [bot], moveTimeoutMs: 20_000 });
  expect(movesOf(record)).toMatchObject([{ fault: 'illegal' }]);
  const verifyWith = (action) =>
    verify(record.replace('"action":{}', `"action":${action}`), { game: once });
  expect(verifyWith('['.repeat(500) + ']'.repeat(500)).breaches).toMatchObject([
    { rule: 'BAD_ACTION', message: 'action is nested more than 200 levels deep' },
  ]);
  expect(verifyWith(deep).unreadable[0]).toContain('limit of 1,000 levels of nesting');
});

it.each([
  [
    { apply: ({ moves }) => ({ moves: moves + 1 }) },
    /apply of once: .*returned a new state and left the old one unchanged/,
  ],
  [{ winners: () => undefined }, /a match ends\. .*nothing after 100,000 moves/],
  [{ setup: () => ({ moves: 0, seen: new Set() }) }, /state\.seen is a Set/],
  [{ view: () => ({ hands: new Map() }) }, /view\.hands is a Map/],
  [{ setup: async () => ({ moves: 0 }) }, /in setup of once: it returned a promise/],
])('has checkGame explain fault %#', (fault, message) => {
  expect(() => checkGame({ ...once, ...fault })).toThrow(message);
});

it('lets apply return a copy of a state that it has changed', () => {
  const apply = (state, ...rest) => (quiz.apply(state, ...rest), { ...state });
  expect(checkGame({ ...quiz, apply })).toContain('a match ends');
});

it('names both games when a record is verified with the wrong one', async () => {
  const { record } = await play({ game: once });
  expect(verify(record, { game: quiz }).unreadable).toEqual([
    "match.jsonl:1: the record is of version 1 of 'once', but the game that was given is version 1 of 'quiz'",
  ]);
  expect(verify(record, { game: { ...once, version: 2 } }).unreadable[0]).toContain(
    "is version 2 of 'once'",
  );
});
