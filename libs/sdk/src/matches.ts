import {
  botSeats,
  DEFAULT_MOVE_TIMEOUT_MS,
  findGameOr,
  gameNamed,
  MAX_GAMES,
  MAX_THREADS,
  MAX_SERIES_SEED_LENGTH,
  MAX_MOVE_TIMEOUT_MS,
  ownGame,
  playHere,
  playSeries,
  readChoice,
  readStrategy,
  resultOf,
  Simulation,
  withBots,
} from '@cairn/arena';
import { readText } from '@cairn/files';
import {
  checkRecord,
  newMatchIdentity,
  givenBy,
  headerFor,
  InputError,
  Match,
  RECORD_FILE,
  RecordReader,
  RecordWriter,
  wholeNumber,
  lastly,
  type Game,
  type Header,
  type Host,
  type Plan,
  type Strategy,
} from '@cairn/engine';
import { createHash } from 'node:crypto';
import type * as Promised from '../cairn-games';

const gameOf = (game: Promised.MatchOptions['game']): Game =>
  typeof game === 'string' ? gameNamed(game) : ownGame(game);

async function prepare({
  game: given,
  options = {},
  strategies,
  seed,
  moveTimeoutMs,
}: Promised.MatchOptions): Promise<{ game: Game; plan: Plan; header: Header }> {
  const listed = gameOf(given);
  const game = { ...listed, strategies: new Map(listed.strategies) };
  const chosen = strategies?.map((strategy, at) => {
    if (typeof strategy !== 'function') return readStrategy(listed, String(strategy), 'strategies');
    game.strategies.set(`function-${at + 1}`, checked(game, strategy));
    return `function-${at + 1}`;
  });
  if (seed !== undefined && (typeof seed !== 'string' || seed.length > MAX_SERIES_SEED_LENGTH))
    throw new InputError(`seed is text of at most ${MAX_SERIES_SEED_LENGTH} characters`);

  const example = game.command.example?.();
  const own = givenBy(game, options);
  const host: Host = {
    // Those of the example are meant only where the options name none.
    readText: (path, limitBytes) =>
      (!Object.values(own).flat().includes(path) && example?.files[path]) ||
      readText(path, limitBytes),
    ask: (question) => Promise.reject(new Error(`the options leave this open: ${question}`)),
    warn: (message) => process.emitWarning(message),
  };
  const plan = await game.command.plan({ ...example?.given, ...own }, host, 'local');
  const fresh = newMatchIdentity(game, new Date().toISOString());
  const header = headerFor(game, plan, {
    ...fresh,
    seed: seed ?? plan.seed ?? fresh.seed,
    strategies: chosen,
  });
  if (botSeats(header).length > 0)
    header.moveTimeoutMs = wholeNumber(
      `${moveTimeoutMs ?? DEFAULT_MOVE_TIMEOUT_MS}`,
      'moveTimeoutMs',
      1,
      MAX_MOVE_TIMEOUT_MS,
    );
  return { game, plan, header };
}

/** The rules trust a built-in strategy to give a well-formed action, and to leave its view alone. */
function checked({ rules }: Game, strategy: Strategy): Strategy {
  return (view, memory, random) =>
    readChoice(rules, strategy(structuredClone(view), memory, random));
}

export const play: typeof Promised.play = async (options) => {
  const { game, header } = await prepare(options);
  const match = new Match(game.rules, header);
  let record = '';
  const writer = new RecordWriter(header, (lines) => (record += lines), createHash('sha256'));
  const listener = { onStderr: (_seat: number, text: string) => process.stderr.write(text) };
  const { end, bots } = await withBots(game.rules, header, listener, async (bots) => {
    for await (const { entry } of playHere(game, match, bots)) writer.add(entry);
    return { end: match.result(), bots };
  });
  writer.add(end);
  return { ...resultOf(game, match.finished(end), bots), record };
};

export const simulate: typeof Promised.simulate = async ({ games, workers, ...options }) => {
  const { game, plan, header } = await prepare(options);
  const { seed, seats, moveTimeoutMs } = header;
  const strategies = seats.map(({ strategy }) => strategy);
  const series = {
    plan,
    seed,
    games: wholeNumber(`${games}`, 'games', 1, MAX_GAMES),
    strategies,
    rotates: false,
    moveTimeoutMs,
    keep: new Set<number>(),
  };
  // A function cannot be sent to another thread.
  const name =
    typeof options.game === 'string' &&
    !options.strategies?.some((each) => typeof each === 'function')
      ? options.game
      : undefined;
  const threads =
    workers === undefined ? undefined : wholeNumber(`${workers}`, 'workers', 1, MAX_THREADS);
  const simulation = new Simulation(series);
  const startedAtMs = performance.now();
  for await (const shift of playSeries(game, series, { name, threads }))
    for (const played of shift) simulation.add(played);
  return {
    seed,
    ...simulation.result(),
    seconds: Math.round(performance.now() - startedAtMs) / 1000,
  };
};

export const verify: typeof Promised.verify = (record, { game } = {}) => {
  const reader = new RecordReader(
    findGameOr(game === undefined ? undefined : gameOf(game)),
    createHash('sha256'),
  );
  const lines = record.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const { breaches, unreadable } = lastly(
    checkRecord(reader, { path: RECORD_FILE, lines }, new Map()),
  );
  return {
    verdict: breaches.length > 0 ? 'fail' : unreadable.length > 0 ? 'unreadable' : 'pass',
    breaches,
    unreadable,
  };
};
