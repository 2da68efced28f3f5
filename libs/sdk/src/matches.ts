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
  readStrategy,
  resultOf,
  Simulation,
  withBots,
} from '@cairn/arena';
import { readText } from '@cairn/files';
import {
  checkRecord,
  newMatchIdentity,
  headerFor,
  InputError,
  Match,
  matchOptions,
  readChoice,
  readOptionValues,
  RECORD_FILE,
  RecordReader,
  RecordWriter,
  wholeNumber,
  lastly,
  type Game,
  type GameDefinition,
  type Header,
  type Host,
  type Plan,
  type Status,
  type Strategy,
} from '@cairn/engine';
import { createHash } from 'node:crypto';

export interface MatchOptions {
  /** A built-in game's name, the path of a module, or a definition. */
  game: string | GameDefinition<unknown, object, unknown>;
  /** The game's options of `cairn play`, in camel case. Without files, its example is played. */
  options?: Record<string, string | number | boolean | string[]>;
  /** By seat, repeated round the table: a built-in name, `./bot.mjs`, `exec:COMMAND`, or a function, which runs in this process. */
  strategies?: (string | Strategy)[];
  seed?: string;
  /** How long a bot in its own process has for a move. The default is 1,000. */
  moveTimeoutMs?: number;
}

/** The result of a match, as `cairn play --json` prints it. Each game adds fields of its own. */
export interface PlayResult {
  matchId: string;
  game: string;
  seed: string;
  status: Status;
  /** The names of the winners. */
  winners: string[];
  turns: number;
  /** By seat, if the game has `scores`. */
  scores?: readonly number[];
  /** The text of `match.jsonl`. */
  record: string;
  [field: string]: unknown;
}

/** The result of many matches, as `cairn simulate --json` prints it. */
export interface SimulateResult {
  seed: string;
  games: number;
  turns: number;
  seconds: number;
  statuses: Record<string, number>;
  players: {
    name: string;
    strategy: string;
    wins: number;
    rate: number;
    /** The 95% confidence interval of the rate. */
    interval: [low: number, high: number];
    faults?: { timeout: number; crash: number; illegal: number };
  }[];
  lengths: {
    min: number;
    median: number;
    max: number;
    histogram: { from: number; to: number; games: number }[];
  };
}

export interface VerifyResult {
  verdict: 'pass' | 'fail' | 'unreadable';
  breaches: { line: number; rule: string; message: string }[];
  unreadable: string[];
}

const gameOf = (game: MatchOptions['game']): Game =>
  typeof game === 'string' ? gameNamed(game) : ownGame(game);

async function prepare({
  game: given,
  options = {},
  strategies,
  seed,
  moveTimeoutMs,
}: MatchOptions): Promise<{ game: Game; plan: Plan; header: Header }> {
  const listed = gameOf(given);
  const game = { ...listed, strategies: new Map(listed.strategies) };
  const chosen = strategies?.map((strategy, at) => {
    if (typeof strategy !== 'function') return readStrategy(listed, String(strategy), 'strategies');
    game.strategies.set(`function-${at + 1}`, checked(game, strategy));
    return `function-${at + 1}`;
  });
  if (seed !== undefined && (typeof seed !== 'string' || seed.length > MAX_SERIES_SEED_LENGTH))
    throw new InputError(`seed is text of at most ${MAX_SERIES_SEED_LENGTH} characters`);

  const example = game.input.example?.();
  const host: Host = {
    // A path that the caller gave means their own file, even if the example has one of that name.
    readText: (path, limitBytes) =>
      (!Object.values(options).flat().includes(path) && example?.files[path]) ||
      readText(path, limitBytes),
    ask: (question) => Promise.reject(new Error(`the options leave this open: ${question}`)),
    warn: (message) => process.emitWarning(message),
  };
  const own = Object.entries(options).filter(([, value]) => value !== undefined);
  const values = { ...example?.options, ...Object.fromEntries(own) };
  const plan = await game.input.plan(
    readOptionValues(game.name, matchOptions(game), values),
    host,
    'local',
  );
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
function checked({ name, schemas }: Game, strategy: Strategy): Strategy {
  return (view, ...rest) =>
    readChoice(name, schemas.action, strategy(structuredClone(view), ...rest));
}

/** Plays one match in this process. It writes no file. */
export async function play(options: MatchOptions): Promise<PlayResult> {
  const { game, header } = await prepare(options);
  const match = new Match(game, header);
  let record = '';
  const writer = new RecordWriter(header, (lines) => (record += lines), createHash('sha256'));
  const listener = { onStderr: (_seat: number, text: string) => process.stderr.write(text) };
  const { end, bots } = await withBots(game.rules, header, listener, async (bots) => {
    for await (const { entry } of playHere(game, match, bots)) writer.add(entry);
    return { end: match.result(), bots };
  });
  writer.add(end);
  return { ...resultOf(game, match.finished(end), bots), record };
}

/** Plays many matches. It uses all cores, unless the game or a strategy is given as a value. */
export async function simulate({
  games,
  workers,
  ...options
}: MatchOptions & { games: number; workers?: number }): Promise<SimulateResult> {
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
}

/** Checks the text of a `match.jsonl`. A record of a user's game needs that game. */
export function verify(
  record: string,
  { game }: Partial<Pick<MatchOptions, 'game'>> = {},
): VerifyResult {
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
}
