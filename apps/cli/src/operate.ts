import { grouped, InputError, Match, matchIdSchema, quote } from '@cairn/engine';
import { table } from '@cairn/terminal';
import { findGame } from '@cairn/games';
import type { MatchSummary } from '@cairn/protocol';
import { followLog, reach, type Address, type Deployment } from './deployment';
import { say, sayJson, warn } from './io/terminal';
import { Recording } from './recording';

interface Options extends Address {
  json?: boolean;
  out?: string;
}

/** What a command found, for `--json` and for people. */
type Result = [json: object, text: string];

async function operate(
  options: Options,
  work: (deployment: Deployment) => Promise<Result>,
): Promise<void> {
  const deployment = await reach(options);
  const [json, text] = await work(deployment).finally(() => deployment.close());
  await (options.json ? sayJson(json) : say(text));
}

/** `cairn status`. */
export function status(options: Options): Promise<void> {
  return operate(options, async (deployment) => {
    const { services, queues, trouble } = await deployment.status();
    if (trouble) warn(`${trouble}; until then no service can announce itself`);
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
  return operate(options, async (deployment) => {
    const all = (await deployment.matches()).map(publicFields);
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
  return operate(options, async (deployment) => {
    const summary = await findMatch(deployment, matchId);
    if (summary.status === 'running') {
      throw new Error(
        `${matchId} is still running; wait for its end, or end it with: cairn stop ${matchId}`,
      );
    }
    const header = await deployment.header(matchId);
    const game = findGame(summary.game, summary.gameVersion);
    if (!game)
      throw new Error(`this Cairn has no version ${summary.gameVersion} of ${summary.game}`);

    const match = new Match(game.rules, header);
    const recording = new Recording(game, match, options.out);
    await recording.write(followLog(deployment, match));
    return [
      { ...publicFields(summary), out: recording.path },
      `${matchId} is written to ${recording.path}`,
    ];
  });
}

/** `cairn stop ID`. Stopping a match that has ended changes nothing, and is no failure. */
export function stop(matchId: string, options: Options): Promise<void> {
  return operate(options, async (deployment) => {
    await findMatch(deployment, matchId);
    const stopped = await deployment.stop(matchId);
    const summary = await findMatch(deployment, matchId);
    const result =
      summary.status === 'running' ? 'a referee is to confirm its result' : summary.status;
    return [
      publicFields(summary),
      stopped ? `${matchId} is stopped` : `${matchId} had already ended: ${result}`,
    ];
  });
}

async function findMatch(deployment: Deployment, matchId: string): Promise<MatchSummary> {
  const summary = matchIdSchema.safeParse(matchId).success && (await deployment.match(matchId));
  if (summary) return summary;
  throw new InputError(`there is no match ${quote(matchId)} there; cairn matches lists them`);
}

function publicFields({
  matchId,
  game,
  status,
  turns,
}: MatchSummary): Pick<MatchSummary, 'matchId' | 'game' | 'status' | 'turns'> {
  return { matchId, game, status, turns };
}
