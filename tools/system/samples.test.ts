// Other people's real input files, which are not part of this repository. Each folder's SOURCE.tsv
// gives their authors and the results to expect.
import { Match, playLocally, readOptionValues } from '@cairn/engine';
import { findGame } from '@cairn/games';
import { createMatch, readLog } from '@cairn/store';
import { BUNDLES, cairn, scratchFolder, startTestRedis } from '@cairn/launcher/testing';
import { parse } from 'csv-parse/sync';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment } from './deployment';

const SAMPLES = process.env.CAIRN_SAMPLES;
const FORMS = [
  ['as they are', (text) => text],
  ['with a BOM and CRLF', (text) => `\ufeff${text.replace(/\r?\n/g, '\r\n')}`],
];

const rows = (folder) =>
  SAMPLES
    ? parse(readFileSync(join(SAMPLES, folder, 'SOURCE.tsv')), {
        delimiter: '\t',
        columns: true,
        quote: false,
      })
    : [{ file: 'any' }];
const copy = (folder, file, form) =>
  scratchFolder({ [file]: form(readFileSync(join(SAMPLES, folder, file), 'utf8')) });
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

(SAMPLES ? describe : describe.skip).each(FORMS)('samples %s', (_, form) => {
  it.concurrent.each(rows('pebbles/bags'))('the bag $file', async ({ file, expected }) => {
    const cwd = copy('pebbles/bags', file, form);
    const play = (players) =>
      cairn(
        [
          'play',
          'pebbles',
          '--local',
          '--json',
          '--max-turns',
          '1',
          '--players',
          `${players}`,
          '--bags',
          file,
          file,
          file,
        ],
        { cwd },
      );
    const [, count, weight, most] = (
      /^accept N=(\d+) S=(\d+) max_players=(\d+)/.exec(expected) ?? []
    ).map(Number);
    const { status, stdout, stderr } = await play(most ?? 1);

    if (!count) {
      expect(status).toBe(2);
      for (const cause of expected
        .replace(/^reject: | \(.*/g, '')
        .replaceAll('\\\\', '\\')
        .split('; '))
        expect(stderr).toContain(cause);
      return;
    }
    expect((await play(most + 1)).stderr).toContain(
      `too few pebbles: it has ${count.toLocaleString('en')} and`,
    );
    if (expected.includes('UNWINNABLE')) {
      expect([status, stderr]).toEqual([2, expect.stringContaining('no ten pebbles weigh 100')]);
    } else {
      const { bags, players } = JSON.parse(stdout);
      const pebbles = [...Object.values(bags).flat(), ...players.flatMap(({ hand }) => hand)];
      expect([status, pebbles.length, sum(pebbles)]).toEqual([0, 3 * count, 3 * weight]);
    }
  });

  it.concurrent.each(rows('pebbles/logs'))('the log $file', async ({ file, verdict }) => {
    const { status, stdout } = await cairn(['verify', '--json', copy('pebbles/logs', file, form)]);
    const found = (rule) =>
      JSON.parse(stdout).breaches.filter((breach) => breach.rule === rule).length;
    const stated = (what) => Number(new RegExp(`${what}:? (\\d+)`).exec(verdict)[1]);
    expect(status).toBe(file.startsWith('legal-') ? 0 : 1);
    expect(['WHITE_BAG', 'HAND_FOLLOWS_MOVE', 'STOPS_AT_100', 'ALTERNATE'].map(found)).toEqual(
      ['wrong white bag', 'continuity breaks', 'played on from 100', 'two discards running'].map(
        stated,
      ),
    );
    expect(found('ENDS_WITH_TEN') === 0).toBe(stated('final hand') === 10);
    expect(found('FIRST_HAND') === 0).toBe(/initial bags (not logged|(.)\2{9})/.test(verdict));
  });

  it.concurrent.each(rows('monsters'))(
    'the map $file',
    async ({ file, cities, roads, 'careful product': expected }) => {
      const cwd = copy('monsters', file, form);
      // A lone monster destroys nothing.
      const play = (map, out) =>
        cairn(['play', 'monsters', map, '--monsters', '1', '--local', '--out', out], { cwd });
      const { status, stderr } = await play(file, 'first');
      if (expected.startsWith('Reject')) {
        const lines = /lines? (\d+)(?: and (\d+))?/.exec(expected).slice(1).filter(Boolean);
        expect([status, [...new Set(stderr.match(/(?<=\.txt:)\d+/g))]]).toEqual([2, lines]);
        return;
      }
      const world = readFileSync(join(cwd, 'first/world.txt'), 'utf8');
      expect([status, world.split('\n').length - 1, world.split('=').length - 1]).toEqual([
        0,
        Number(cities),
        Number(roads),
      ]);
      expect(world).not.toMatch(/[\r\ufeff]/);
      const warnings = stderr.split('\n').filter((line) => line.includes(file)).length;
      expect(warnings).toBeLessThanOrEqual(/no warning/.test(expected) ? 0 : 1);
      expect(warnings).toBeGreaterThanOrEqual(/summary warning/.test(expected) ? 1 : 0);
      if (expected.includes('byte for byte'))
        expect(world).toBe(readFileSync(join(SAMPLES, 'monsters', file), 'utf8'));
      await play('first/world.txt', 'second');
      expect(readFileSync(join(cwd, 'second/world.txt'), 'utf8')).toBe(world);
    },
  );

  it.concurrent.each(rows('two-thirds'))('round $round of the class $file', async (row) => {
    const asForm = (text) =>
      text
        .trim()
        .split('\n')
        .map((line, at) =>
          at === 0
            ? 'Timestamp;Email Address;Your first guess;Your second guess'
            : `2026/03/02 10:15:00;s${at}@example.org;${line.replace(',', ';')}`,
        )
        .join('\n');
    for (const shape of [(text) => text, asForm]) {
      const cwd = copy('two-thirds', row.file, (text) => form(shape(text)));
      const { rounds } = JSON.parse(
        (await cairn(['play', 'two-thirds', '--guesses', row.file, '--json'], { cwd })).stdout,
      );
      const { picks, target, winners } = rounds[row.round - 1];
      expect([
        Object.keys(picks).length,
        sum(Object.values(picks)),
        target.toFixed(2),
        winners.map((name) => picks[name]),
      ]).toEqual([
        Number(row.players),
        Number(row.sum),
        row.published_target,
        Array(Number(row.winners_counted)).fill(Number(row.published_winning_guess)),
      ]);
    }
  });

  it.each(rows('colors'))('the Colors $file', async ({ file, expected }) => {
    const cwd = copy('colors', file, form);
    const { players } = JSON.parse(
      (await cairn(['play', 'colors', '--json', '--out', 'o'], { cwd })).stdout,
    );
    const [decks, count] = expected.match(/\d+/g).map(Number);
    expect(players.map(({ name, hand }) => [name, hand.length])).toEqual(
      Array.from({ length: count }, (_, seat) => [`player${seat + 1}`, (52 * decks) / count - 5]),
    );
    expect((await cairn(['verify', 'o'], { cwd })).status).toBe(0);
  });
});

(SAMPLES ? describe : describe.skip)("the course's Sheriff cases", () => {
  const cases = SAMPLES
    ? readdirSync(join(SAMPLES, 'sheriff')).filter((file) => file.endsWith('.in'))
    : ['any'];
  let server, deployment;
  beforeAll(async () => {
    server = await startTestRedis();
    deployment = new Deployment(server.url);
    await deployment.start();
  });
  afterAll(() => deployment.stop().then(server.stop));

  const path = (file) => join(SAMPLES, 'sheriff', file);
  const ranking = (file) => readFileSync(path(file).replace(/in$/, 'ref'), 'utf8');

  it('all give their rankings, in-process and on the services', async () => {
    const game = findGame('sheriff', 1);
    const host = { readText: (file) => readFileSync(file, 'utf8'), warn: () => undefined };
    const headers = [];
    for (const file of cases) {
      const options = readOptionValues(game.name, game.options, { file: path(file) });
      const { config, names, strategies } = await game.input.plan(options, host, 'services');
      const seats = names.map((name, seat) => ({ name, strategy: strategies[seat] }));
      const matchId = `case-${headers.length}`;
      headers.push({ matchId, game: 'sheriff', gameVersion: 1, seed: '', seats, config });
      await createMatch(deployment.redis, game, headers.at(-1));
    }
    await deployment.allEnded();

    for (const [at, header] of headers.entries()) {
      const [here, there] = [new Match(game, header), new Match(game, header)];
      const strategies = header.seats.map(({ strategy }) => game.strategies.get(strategy));
      Array.from(playLocally(here, strategies));
      for (const entry of (await readLog(deployment.redis, header.matchId, 0)).entries)
        there.replay(entry);
      const said = [here, there].map(
        (match) => `${game.text.summary({ header, state: match.state, end: match.result() })}\n`,
      );
      expect([cases[at], ...said]).toEqual([cases[at], ranking(cases[at]), ranking(cases[at])]);
    }
  });

  it.concurrent.each(cases.filter((_, at) => at % 40 === 0))(
    '%s is printed so by the command',
    async (file) => {
      const args = ['play', 'sheriff', path(file), '--out', scratchFolder()];
      expect(await cairn([...args, '--local'])).toMatchObject({ status: 0, stdout: ranking(file) });
      expect(await deployment.cairn(...args)).toMatchObject({ status: 0, stdout: ranking(file) });
    },
  );
});

(SAMPLES ? describe : describe.skip)('2,000 monsters on the large map', () => {
  const map = join(SAMPLES ?? '', 'monsters/map.txt');

  it('destroy and travel as much as the reference figures say, over 50 seeds', () => {
    // In a process of its own, since Jest's sandbox makes it several times slower.
    const program = `
      const map = require('fs').readFileSync(process.argv[2], 'utf8');
      const play = (_, seed) => require(process.argv[1]).playMonsters({ map, monsters: 2000, seed: String(seed) });
      console.log(JSON.stringify(Array.from({ length: 50 }, (...args) => {
        const { destroyed, survivors, moves } = play(...args);
        return { destroyed, survivors, moves };
      })));`;
    const runs = JSON.parse(
      execFileSync(process.execPath, ['-e', program, join(BUNDLES, 'sdk.js'), map]),
    );
    expect(runs.map(({ destroyed, survivors }) => survivors + 2 * destroyed)).toEqual(
      Array(50).fill(2000),
    );
    // The reference is 999.3 ± 0.6 and 64,000 ± 10,000. Two means of 50 runs typically differ by a fifth of that spread,
    // and this allows three fifths.
    expect(Math.abs(sum(runs.map(({ destroyed }) => destroyed)) / 50 - 999.3)).toBeLessThan(0.36);
    expect(Math.abs(sum(runs.map(({ moves }) => moves)) / 50 - 64_000)).toBeLessThan(6000);
  }, 300_000);

  it('are all accounted for on the services', async () => {
    const out = scratchFolder();
    const { stdout } = await cairn([
      'play',
      'monsters',
      map,
      '--monsters',
      '2000',
      '--json',
      '--out',
      out,
    ]);
    const { mode, destroyed, survivors, neverLanded } = JSON.parse(stdout);
    expect([mode, destroyed >= 996, survivors + 2 * destroyed, neverLanded]).toEqual([
      'services',
      true,
      2000,
      0,
    ]);
    expect((await cairn(['verify', out])).status).toBe(0);
  }, 300_000);
});
