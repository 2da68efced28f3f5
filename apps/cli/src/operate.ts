import { grouped, InputError, Match, matchIdSchema, quote } from '@cairn/engine';
import { findGame } from '@cairn/games';
import {
  isFull,
  listMatches,
  listServices,
  readHeader,
  readSummary,
  openQueues,
  type MatchSummary,
  type Redis,
} from '@cairn/store';
import { followLog, reach, REDIS_FULL, stopMatch } from './deployment';
import { say, sayJson, table, warn } from './io/terminal';
import { Recording } from './recording';

interface Options {
  redis: string;
  json?: boolean;
  out?: string;
}

/** What a command found, for `--json` and for people. */
type Result = [json: object, text: string];

async function operate(options: Options, work: (redis: Redis) => Promise<Result>): Promise<void> {
  const redis = await reach(options.redis);
  const [json, text] = await work(redis).finally(() => redis.disconnect());
  await (options.json ? sayJson(json) : say(text));
}

/** `cairn status`. */
export function status(options: Options): Promise<void> {
  return operate(options, async (redis) => {
    if (await isFull(redis)) warn(`${REDIS_FULL}; until then no service can announce itself`);
    const services = (await listServices(redis)).map(({ role, id, version, turns }) => ({
      role,
      id,
      version,
      turns,
    }));
    const queues = await Promise.all(
      Object.values(openQueues(redis, () => undefined)).map((queue) => queue.depth()),
    );
    const serviceRows = services.map(({ role, id, version, turns }) => [
      role,
      id,
      version,
      grouped(turns),
    ]);
    const queueRows = queues.map(({ name, waiting, active }) => [
      name,
      grouped(waiting),
      grouped(active),
    ]);
    const text = [
      services.length > 0
        ? table([['SERVICE', 'ID', 'VERSION', 'TURNS'], ...serviceRows])
        : 'no service answers on this Redis',
      table([['QUEUE', 'WAITING', 'ACTIVE'], ...queueRows]),
    ];
    return [{ services, queues }, text.join('\n\n')];
  });
}

/** `cairn matches`. */
export function matches(options: Options): Promise<void> {
  return operate(options, async (redis) => {
    const all = (await listMatches(redis)).map(publicFields);
    const rows = all.map(({ matchId, game, status, turns }) => [
      matchId,
      game,
      status,
      grouped(turns),
    ]);
    return [
      { matches: all },
      all.length > 0 ? table([['MATCH', 'GAME', 'STATUS', 'TURNS'], ...rows]) : 'no matches',
    ];
  });
}

/** `cairn export ID`. */
export function exportMatch(matchId: string, options: Options): Promise<void> {
  return operate(options, async (redis) => {
    const summary = await findMatch(redis, matchId);
    if (summary.status === 'running') {
      throw new Error(
        `${matchId} is still running; wait for its end, or end it with: cairn stop ${matchId}`,
      );
    }
    const header = await readHeader(redis, matchId);
    const game = findGame(summary.game, summary.gameVersion);
    if (!game || !header)
      throw new Error(`this Cairn has no version ${summary.gameVersion} of ${summary.game}`);

    const match = new Match(game.rules, header);
    const recording = new Recording(game, match, options.out);
    await recording.write(followLog(redis, match));
    return [
      { ...publicFields(summary), out: recording.path },
      `${matchId} is written to ${recording.path}`,
    ];
  });
}

/** `cairn stop ID`. Stopping a match that has ended changes nothing, and is no failure. */
export function stop(matchId: string, options: Options): Promise<void> {
  return operate(options, async (redis) => {
    await findMatch(redis, matchId);
    const stopped = (await stopMatch(redis, matchId)) === 'FINISHED';
    const summary = await findMatch(redis, matchId);
    const result =
      summary.status === 'running' ? 'a referee is to confirm its result' : summary.status;
    return [
      publicFields(summary),
      stopped ? `${matchId} is stopped` : `${matchId} had already ended: ${result}`,
    ];
  });
}

async function findMatch(redis: Redis, matchId: string): Promise<MatchSummary> {
  const summary = matchIdSchema.safeParse(matchId).success && (await readSummary(redis, matchId));
  if (summary) return summary;
  throw new InputError(
    `there is no match ${quote(matchId)} on this Redis; cairn matches lists them`,
  );
}

function publicFields({
  matchId,
  game,
  status,
  turns,
}: MatchSummary): Omit<MatchSummary, 'gameVersion'> {
  return { matchId, game, status, turns };
}
