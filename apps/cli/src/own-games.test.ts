import { cairn, scratchFolder } from '@cairn/launcher/testing';

/** Each seat takes one step, which scores `step` points. `parts` replace or add parts of the definition. */
const gameWith = (parts = '') => `export default {
  name: 'race',
  seats: { min: 2, max: 3 },
  options: {
    step: { type: 'integer', description: 'the points for a move', maximum: 9, default: 1 },
    noWinner: { type: 'boolean', description: 'end in a draw' },
  },
  setup: (seats, random, config) => ({ ...config, points: Array(seats).fill(0), next: 0, secret: random.below(1000) }),
  waiting: ({ next }) => [next],
  actions: () => [{}],
  apply(state, seat) { state.points[seat] += state.step; state.next++; },
  winners: ({ next, points, noWinner }) => next < points.length ? undefined : noWinner ? [] : [0],
  scores: ({ points }) => points,
  ${parts}
};`;
const PROBES = 'export const probes = { disguise(state) { state.secret += 1; } };';

const run = (line, game = gameWith()) =>
  cairn(line.split(' '), { cwd: scratchFolder({ 'game.mjs': game }) });
const json = async (line, game) => JSON.parse((await run(`${line} --json`, game)).stdout);

describe("a game's options", () => {
  it('become flags, and its scores are in the result', async () => {
    expect(await json('play ./game.mjs')).toMatchObject({ status: 'won', scores: [1, 1] });
    expect(await json('play ./game.mjs --players 3 --step 4 --no-winner')).toMatchObject({
      status: 'draw',
      scores: [4, 4, 4],
    });
  });

  it('are checked against their limits', async () => {
    expect(await run('simulate ./game.mjs --step 10')).toMatchObject({
      status: 2,
      stderr: "cairn: --step must be a whole number from 0 to 9, not '10'\n",
    });
  });

  it('appear in the help and in describe', async () => {
    expect((await run('play ./game.mjs --help')).stdout).toMatch(
      /--step <n> +the points for a move \(default: 1\)/,
    );
    expect((await json('describe ./game.mjs')).options[1]).toMatchObject({
      name: 'step',
      syntax: '--step <n>',
      schema: { type: 'integer', maximum: 9, default: 1 },
    });
  });
});

describe('cairn check', () => {
  it('lists the checks that a game passes', async () => {
    const { verdict, checks } = await json('check game.mjs');
    expect([verdict, checks.length > 5]).toEqual(['pass', true]);
    expect(await run('check game.mjs')).toEqual({
      status: 0,
      stdout: `pass: race passes ${checks.length} checks\n  ${checks.join('\n  ')}\nLeaks of secrets were not checked, because the module exports no probes.disguise.\n`,
      stderr: '',
    });
  });

  it('fails a game that uses Math.random, with status 1', async () => {
    const game = gameWith().replace('random.below(1000)', 'Math.random()');
    expect(await run('check game.mjs', game)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^fail: race fails the check that /),
    });
    expect(await json('check game.mjs', game)).toMatchObject({ game: 'race', verdict: 'fail' });
  });

  it("finds a leak with the module's probes", async () => {
    const [safe, leaky] = ['next', 'secret'].map((field) =>
      gameWith(`view: ({ ${field} }) => ({ ${field} }),`),
    );
    expect(await json('check game.mjs', safe + PROBES)).toMatchObject({
      verdict: 'pass',
      leaksChecked: true,
    });
    expect((await run('check game.mjs', leaky)).status).toBe(0);
    expect((await run('check game.mjs', leaky + PROBES)).status).toBe(1);
  });

  it.each([
    ['gone.mjs', '', 'gone.mjs: no such file'],
    ['race', '', "give the path of a game's module"],
    ['game.mjs', 'export default {', 'SyntaxError'],
    ['game.mjs', gameWith('apply: 1,'), 'apply'],
  ])('gives status 2 if it cannot load %s (case %#)', async (path, game, message) => {
    expect(await run(`check ${path}`, game)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
