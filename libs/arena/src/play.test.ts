import { defaultNames, Match } from '@cairn/engine';
import { readText } from '@cairn/files';
import { findGame } from '@cairn/games';
import { scratchFolder } from '@cairn/launcher/testing';
import { gameNamedNow } from '@cairn/loader';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import {
  actLine,
  playHere,
  runSeries,
  readStrategy,
  resultOf,
  splitStrategies,
  Tournament,
  withBots,
} from '.';

const game = findGame('two-thirds', 1);
const config = { deadlineMs: 0, rounds: 2, isClass: false };
const READY = `read hello; echo '{"type":"ready"}'`;
/** It answers its turns with these lines, and then reads to the end. */
const saying = (...lines) =>
  `exec:${READY}; ${lines.map((line) => `read -r act; printf '%s\\n' "$act" >&2; echo '${line}'`).join('; ')}; cat >/dev/null`;
const pick = (id, value) => JSON.stringify({ id, action: { pick: value } });

async function play(bot, moveTimeoutMs = 20_000) {
  const seats = [bot, 'level-1', 'level-2'].map((strategy, seat) => ({
    name: `p${seat}`,
    strategy,
  }));
  const header = {
    matchId: 'm',
    game: 'two-thirds',
    gameVersion: 1,
    seed: 's',
    seats,
    config,
    moveTimeoutMs,
  };
  const match = new Match(game, header);
  const heard = {
    stderr: '',
    log: [],
    firstLine: actLine(header, { seat: 0, turn: 0, view: game.view(match.state, 0) }),
  };
  const listener = {
    onStderr: (_seat, text) => (heard.stderr += text),
    onFirstFault: (faultReport) => (heard.faultReport = faultReport),
  };
  const { bots, end } = await withBots(game, header, listener, async (bots) => {
    for await (const { entry } of playHere(game, match, bots)) heard.log.push(entry);
    return { bots, end: match.result() };
  });
  return { ...heard, ...resultOf(game, match.finished(end), bots) };
}

it("plays a bot's moves in seat order with the others', and passes over an answer to an earlier turn", async () => {
  const { rounds, log, stderr, firstLine, faultReport } = await play(
    saying(pick(0, 15), `${pick(0, 99)}\n${pick(1, 7)}`),
  );
  expect(rounds.map(({ picks }) => picks.p0)).toEqual([15, 7]);
  expect(log.map(({ seat }) => seat)).toEqual([0, 1, 2, 0, 1, 2]);
  expect([stderr.split('\n')[0], faultReport]).toEqual([firstLine, undefined]);
});

it.each([
  ['illegal', 'BAD_LINE', saying('thinking...')],
  ['illegal', 'BAD_LINE', saying(pick(5, 1))],
  ['illegal', 'BAD_ACTION: in \'{"pick":101}\', pick', saying(pick(0, 101))],
  ['illegal', 'NO_PICK', saying('{"id":0,"action":{"late":true}}')],
  ['illegal', 'over 1,048,576 bytes', 'exec:cat /dev/zero'],
  ['illegal', 'over 10,000 lines', `exec:${READY}; read act; yes ''`],
  ['illegal', 'over 10,000 lines', `exec:${READY}; read act; yes '{"id":-1}'`],
  ['illegal', 'over 10,000 lines', 'exec:yes'],
  ['crash', "it threw 'no idea'", saying('{"id":0,"error":"no idea"}')],
  ['crash', "status 4, saying 'last words'", 'exec:echo last words >&2; exit 4'],
  ['timeout', 'no answer within 50 ms', `exec:${READY}; sleep 100`],
])('marks the default action as %s, for %s', async (fault, cause, bot) => {
  const { faultReport, log, players } = await play(bot, fault === 'timeout' ? 50 : undefined);
  expect(faultReport).toEqual({ seat: 0, turn: 0, fault, cause: expect.stringContaining(cause) });
  expect([log[0].fault, log[0].action, players[0].faults[fault]]).toEqual([
    fault,
    { late: true },
    1,
  ]);
});

it('counts an action of 20,000 nested arrays as illegal', async () => {
  const { faultReport } = await play(
    saying(`{"id":0,"action":${'['.repeat(20_000)}${']'.repeat(20_000)}}`),
  );
  expect(faultReport).toMatchObject({
    fault: 'illegal',
    cause: expect.stringContaining('200 levels'),
  });
});

it('ignores a byte order mark and blank lines', async () => {
  const bot = saying(`\n\n${pick(0, 20)}`, pick(1, 7)).replace('{"type"', '\ufeff{"type"');
  const { faultReport, rounds } = await play(bot);
  expect([faultReport, rounds[0].picks.p0]).toEqual([undefined, 20]);
});

it('says that an answer came with no line end', async () => {
  // Both come in one write, so the answer has arrived before its time starts.
  const { faultReport } = await play(
    `exec:printf '{"type":"ready"}\\n${pick(0, 20)}'; sleep 100`,
    50,
  );
  expect(faultReport).toMatchObject({
    fault: 'timeout',
    cause: expect.stringContaining(`it wrote '${pick(0, 20)}' with no line end`),
  });
});

it.each(['/usr/bin/env sh', '/bin/sh'])(
  'names the Windows line ends of a script for %s',
  async (shell) => {
    const path = join(scratchFolder({ 'my bot': `#!${shell}\r\necho\r\n` }), 'my bot');
    chmodSync(path, 0o755);
    expect((await play(`exec:"${path}" --fast`)).faultReport.cause).toMatch(
      /my bot' .*Windows line ends/,
    );
  },
);

it('ranks a bot over a series, and keeps the log of a match with a fault', async () => {
  const plan = { config: { ...config, rounds: 1 }, names: defaultNames(3) };
  const series = {
    plan,
    seed: 's',
    games: 6,
    strategies: [saying('oops'), saying(pick(0, 20)), 'level-1'],
    rotates: true,
    moveTimeoutMs: 20_000,
    keep: new Set(),
  };
  const tournament = new Tournament(series, ['broken', 'twenty', 'level']);
  const lengths = [];
  const keepLengths = async (batch) => void lengths.push(...batch.map(({ log }) => log.length));
  const { standings } = await runSeries(game, series, tournament, {}, keepLengths);
  expect(lengths).toEqual(Array(6).fill(3));
  const [best, ...rest] = standings;
  expect(best).toMatchObject({ entrant: 'twenty', games: 6, wins: 6, winRate: 1 });
  expect(rest.find(({ entrant }) => entrant === 'broken')).toMatchObject({
    faults: { illegal: 6 },
    forfeits: 6,
  });
});

it('splits strategies at commas, but not within a command', () => {
  expect(splitStrategies('nash,./a.mjs, exec:bot --picks 1,2')).toEqual([
    'nash',
    './a.mjs',
    'exec:bot --picks 1,2',
  ]);
  expect(() => readStrategy(findGame('monsters', 1), 'exec:bot', 'here')).toThrow(
    'monsters takes no bots',
  );
});

it('names the file of a game that cannot be used, or of text that cannot be read', () => {
  const folder = scratchFolder({
    'empty.cjs': 'module.exports = {}',
    'latin.txt': Buffer.from([0xe9]),
    'long.txt': 'x'.repeat(2048),
  });
  expect(() => gameNamedNow('chess')).toThrow("there is no game 'chess'");
  expect(() => gameNamedNow(join(folder, 'empty.cjs'))).toThrow(
    /empty.cjs: it has no default export/,
  );
  expect(() => readText(join(folder, 'latin.txt'), 1024)).toThrow(/latin.txt: .*UTF-8/i);
  expect(() => readText(join(folder, 'long.txt'), 1024)).toThrow(
    'long.txt: it is over the limit of 1 KiB',
  );
});
