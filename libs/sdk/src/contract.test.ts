import { definitions } from '@cairn/games';
import { scratchFolder } from '@cairn/launcher/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkGame, defineGame, play, simulate, verify } from './index';

const movesOf = (record) =>
  record
    .trim()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));

describe.each(definitions.map((definition) => [definition.name, definition]))(
  "a user's copy of %s",
  (name, definition) => {
    it.each([true, false])('plays the same match, with skipChecks %s', async (skipChecks) => {
      const game = defineGame({ ...definition, name: 'copy', skipChecks });
      const [shipped, copy] = [
        await play({ game: name, seed: 's' }),
        await play({ game, seed: 's' }),
      ];
      expect(movesOf(copy.record)).toEqual(movesOf(shipped.record));
      expect(copy.scores).toEqual(shipped.scores);
      expect(verify(copy.record, { game }).verdict).toBe('pass');
    });
  },
);

it.each([
  ['sheriff', 'score'],
  ['colors', 'score'],
  ['two-thirds', 'points'],
])('gives the scores of %s by seat', async (game, field) => {
  const { scores, players } = await play({ game, seed: 's' });
  expect(scores).toEqual(players.map((player) => player[field]));
});

/** Seats take one or two sticks in turn, and the last to take wins. It has no view, refuse or default action. */
const nim = {
  name: 'nim',
  seats: { min: 2, max: 3 },
  options: {
    sticks: { type: 'integer', description: 'the heap', minimum: 1, maximum: 50, default: 7 },
  },
  setup: (seats, _random, { sticks }) => ({
    sticks,
    taken: Array(seats).fill(0),
    toMove: 0,
    last: null,
  }),
  waiting: ({ toMove }) => [toMove],
  actions: ({ sticks }) =>
    [1, 2].filter((take) => take <= sticks).map((take) => ({ take, from: 'heap' })),
  apply(state, seat, { take }) {
    state.sticks -= take;
    state.taken[seat] += take;
    Object.assign(state, { last: seat, toMove: (seat + 1) % state.taken.length });
  },
  winners: ({ sticks, last }) => (sticks === 0 ? [last] : undefined),
  scores: ({ taken }) => taken,
};

describe('a game with actions', () => {
  it('plays the first action by default, and its options are its configuration', async () => {
    const result = await play({
      game: nim,
      strategies: ['default'],
      options: { sticks: 4, players: 3 },
    });
    expect(result).toMatchObject({ winners: ['player1'], turns: 4, scores: [2, 1, 1] });
    expect(JSON.parse(result.record.split('\n')[0]).config).toEqual({ sticks: 4 });
    expect(
      verify(result.record.replace('"sticks":4', '"sticks":51'), { game: nim }).breaches,
    ).toMatchObject([{ rule: 'BAD_CONFIG' }]);
  });

  it('plays at random unless a strategy is named', async () => {
    const { players, lengths } = await simulate({ game: nim, games: 50, seed: 's' });
    expect(players.map(({ strategy }) => strategy)).toEqual(['random', 'random']);
    expect(lengths.max).toBeGreaterThan(lengths.min);
  });

  it('takes a listed action with its keys in any order, and says what is legal for another', async () => {
    const playing = (action) => play({ game: nim, strategies: [() => ({ action })] });
    expect((await playing({ from: 'heap', take: 1 })).turns).toBe(7);
    await expect(playing({ take: 3 })).rejects.toThrow(
      'ILLEGAL: the legal actions are \'[{"take":1,',
    );
  });

  it('shows a strategy the whole state and the actions, as copies', async () => {
    function greedy(view, _memory, _random, actions) {
      view.taken.fill(99);
      return { action: actions().at(-1) };
    }
    expect((await play({ game: { ...nim, strategies: { greedy } } })).scores).toEqual([4, 3]);
  });

  it('refuses a bad option with its field and limits', () =>
    expect(play({ game: nim, options: { sticks: 51 } })).rejects.toMatchObject({
      detail: { field: 'sticks', minimum: 1, maximum: 50 },
    }));

  it('gets the text of a file option', async () => {
    const path = join(scratchFolder({ heap: '|||' }), 'heap');
    const game = {
      ...nim,
      options: { heap: { type: 'file', description: 'the sticks', required: true } },
      setup: (seats, random, { heap }) => nim.setup(seats, random, { sticks: heap.length }),
    };
    expect((await play({ game, strategies: ['default'], options: { heap: path } })).turns).toBe(3);
  });

  it('refuses an action that does not fit its JSON Schema', async () => {
    const action = {
      type: 'object',
      properties: { take: { type: 'integer' } },
      required: ['take'],
    };
    const game = { ...nim, schemas: { action } };
    expect(checkGame(game)).toContain('the listed actions are legal');
    await expect(play({ game, strategies: [() => ({ action: { take: 'one' } })] })).rejects.toThrow(
      'no action of nim: take',
    );
  });

  it.each([
    [{ scores: () => [1] }, 'in scores of nim: it must give a list with a number for each seat'],
    [{ actions: () => undefined }, 'in actions of nim: TypeError: it must give a list of actions'],
    [{ actions: undefined }, 'refuse: it must be a function, unless the game lists'],
    [{ options: { seed: { type: 'string', description: '' } } }, 'options: seed: Cairn has a flag'],
    [{ options: { size: { type: 'int', description: '' } } }, 'options: size.type'],
    [{ text: { sumary: () => '' } }, 'text: Unrecognized key: "sumary"'],
    [{ defaultStrategies: ['best'] }, "the game has no strategy 'best'"],
  ])('has its mistake %# explained', (mistake, message) =>
    expect(play({ game: { ...nim, ...mistake } })).rejects.toThrow(message),
  );
});

it('keeps playing a definition of the first release that uses the name of a later part', async () => {
  const warning = jest.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
  const game = {
    name: 'old',
    seats: { min: 1, max: 1 },
    actions: ['rock', 'paper'],
    setup: () => ({ moves: 0 }),
    waiting: () => [0],
    view: () => ({}),
    refuse: () => undefined,
    apply: (state) => state.moves++,
    defaultAction: () => ({}),
    winners: ({ moves }) => (moves > 0 ? [0] : undefined),
  };
  expect((await play({ game })).status).toBe('won');
  expect(warning.mock.calls).toEqual([['old: actions is ignored: it must be a function']]);
});

it('has a tic-tac-toe of under 25 lines among the examples', () => {
  const source = readFileSync(join(__dirname, '../../../examples/games/tic-tac-toe.mjs'), 'utf8');
  expect(source.split('\n').length).toBeLessThan(25);
});
