import { cairn, scratchFolder } from '@cairn/launcher/testing';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkGame, defineGame, play, simulate, verify } from './index';

const ROOT = join(__dirname, '../../..');

const blocksOf = (page, language) =>
  [
    ...readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(
      new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 'gs'),
    ),
  ].map(([, text]) => text);

/** Runs shell commands in a folder where the package is installed. */
function run(files, commands) {
  const cwd = scratchFolder(files);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/cairn-games'));
  const script = `cairn() { node node_modules/cairn-games/dist/cli.js "$@"; }\n${commands}`;
  return {
    cwd,
    stdout: execFileSync('sh', ['-ec', script], { cwd, encoding: 'utf8', stdio: 'pipe' }),
  };
}

it("runs the program on Monsters' page, whose record verifies", async () => {
  const { cwd, stdout } = run(
    { 'example.mjs': blocksOf('games/monsters.md', 'js')[0] },
    'node example.mjs',
  );
  expect(stdout).toBe('Lexington falls at 360 ms\n');
  expect((await cairn(['verify', 'match.jsonl'], { cwd })).status).toBe(0);
});

it('runs the first bot as its page says', () => {
  const { stdout } = run(
    { 'follower.mjs': blocksOf('first-bot.md', 'js')[0] },
    blocksOf('first-bot.md', 'sh').join(''),
  );
  expect(stdout).toMatch(/^\{"type":"act","id":1,.*^\d +mine /ms);
  expect(stdout).not.toContain('FAULTS');
});

it('runs the program on the page for programs', () => {
  const { stdout } = run({ 'example.mjs': blocksOf('programs.md', 'js')[0] }, 'node example.mjs');
  expect(stdout).toMatch(/^won pass\nshrewd wins \d+ of 500\n$/);
});

it('can be required, and has types that need no other package', () => {
  const files = {
    'example.cjs':
      "const { gridMap, playMonsters } = require('cairn-games'); console.log(playMonsters({ map: gridMap(1, 1), monsters: 3 }).neverLanded);",
    'typed.mts':
      "import { play } from 'cairn-games';\nconst turns: number = (await play({ game: 'colors' })).turns;\n// @ts-expect-error\nplay({ turns });",
  };
  files['typed.mts'] += `
    import { checkGame, defineGame, GatewayError, type GameDefinition, type Random, type Strategy } from 'cairn-games';
    const random: Random = { below: () => 0, pick: (items) => items[0], shuffled: (items) => [...items] };
    const inferred = defineGame({
      name: 'inferred',
      seats: { min: 2, max: 2 },
      setup: (seats) => ({ left: seats }),
      waiting: ({ left }) => [left % 2],
      view: ({ left }) => ({ left }),
      refuse: (_state, _seat, action: { take: number }) => (action.take > 0 ? undefined : 'take one'),
      apply: (state, _seat, { take }) => void (state.left -= take),
      defaultAction: () => ({ take: 1 }),
      winners: ({ left }) => (left > 0 ? undefined : [0]),
    });
    const left: number = inferred.view(inferred.setup(2, random), 0).left;
    inferred.apply({ left }, 0, { take: 1 }, random);
    const one: Strategy<{ left: number }, { take: number }> = ({ left }) => ({ action: { take: left } });
    const declared: GameDefinition<{ left: number }, { left: number }, { take: number }> = { ...inferred, strategies: { one } };
    checkGame(declared, { disguise: (state) => void state.left++ });
    await play({ game: declared, strategies: [one] });
    const small = defineGame({
      name: 'small',
      seats: { min: 1, max: 1 },
      setup: () => ({ total: 0 }),
      waiting: () => [0],
      actions: () => [1, 2],
      apply: (state, _seat, action) => void (state.total += action),
      winners: ({ total }) => (total > 4 ? [0] : undefined),
      strategies: { last: ({ total }, _memory, _random, actions) => ({ action: actions()[total % 2] }) },
    });
    await play({ game: small });
    const retry: boolean = new GatewayError('BUSY', 'later').isPassing;`;
  const tsc = `node ${ROOT}/node_modules/typescript/bin/tsc --strict --noEmit --module nodenext --lib es2023 typed.mts`;
  expect(run(files, `node example.cjs; ${tsc}`).stdout).toBe('1\n');
});

it.each(['pebbles', 'two-thirds', 'sheriff', 'colors', 'monsters'])(
  'plays the example of %s, whose record verifies until it is changed',
  async (game) => {
    const { record } = await play({ game, seed: 's' });
    expect(verify(record).verdict).toBe('pass');
    expect(verify(record.replace('"turn":0', '"turn":1'))).toMatchObject({
      verdict: 'fail',
      breaches: [{ line: 2, rule: 'TURN_ORDER' }],
    });
  },
);

it('takes a function as a strategy, and refuses what is no action', async () => {
  const options = { game: 'two-thirds', options: { players: 2 }, games: 5 };
  const { players } = await simulate({
    ...options,
    strategies: [() => ({ action: { pick: 100 } }), 'nash'],
  });
  expect(players.map(({ wins }) => wins)).toEqual([0, 5]);
  await expect(simulate({ ...options, strategies: [() => ({ pick: 1 })] })).rejects.toThrow(
    'must return {action}',
  );
});

describe('a game of your own', () => {
  const guess = {
    name: 'guess',
    seats: { min: 1, max: 2 },
    setup: (_seats, random) => ({ secret: random.below(2) }),
    waiting: () => [0],
    view: () => ({}),
    refuse: (_state, _seat, { side }) =>
      side === 0 || side === 1 ? undefined : 'a side is 0 or 1',
    apply: (state, _seat, { side }) => (state.guessed = side),
    defaultAction: () => ({ side: 0 }),
    winners: ({ guessed, secret }) =>
      guessed === undefined ? undefined : guessed === secret ? [0] : [],
  };
  const probes = { disguise: (state) => (state.secret = 1 - state.secret) };

  it('passes the conformance suite, and plays to wins and draws', async () => {
    expect(checkGame(guess, probes)).toContain('a view leaks nothing');
    expect(
      Object.keys((await simulate({ game: guess, games: 40, seed: 's' })).statuses).sort(),
    ).toEqual(['draw', 'won']);
    const { record } = await play({ game: guess });
    expect([verify(record, { game: guess }).verdict, verify(record).verdict]).toEqual([
      'pass',
      'unreadable',
    ]);
  });

  it.each([
    ['a seed fixes the match', { setup: () => ({ secret: Math.round(Math.random()) }) }],
    [
      'a refusal changes nothing',
      { refuse: (state, _seat, { side }) => (side === 0 ? undefined : `no ${(state.tries = 1)}`) },
    ],
    ['a view leaks nothing', { view: (state) => state }],
  ])('fails the check that %s when it should', (check, fault) => {
    expect(() => checkGame({ ...guess, ...fault }, probes)).toThrow(
      `guess fails the check that ${check}`,
    );
  });

  it.each([
    [{ winners: () => [7] }, /in winners of guess: .*seats from 0 to 0, not '\[7\]'/],
    [{ waiting: () => 0 }, /in waiting of guess: .*list of seats/],
    [{ apply: (state) => state.no.such }, /in apply of guess: TypeError/],
  ])('has a fault of its own named by its part', (fault, message) =>
    expect(play({ game: { ...guess, ...fault } })).rejects.toThrow(message),
  );

  it('is refused with the part that is wrong', () => {
    expect(() => defineGame({ ...guess, winners: undefined })).toThrow(
      'winners: it must be a function',
    );
    expect(() => defineGame({ ...guess, name: 'colors' })).toThrow('a built-in game has that name');
  });
});
