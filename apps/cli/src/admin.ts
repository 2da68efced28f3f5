import { grouped, InputError, Match, matchIdSchema, quote } from '@cairn/engine';
import { table } from '@cairn/terminal';
import type { MatchSummary } from '@cairn/protocol';
import type { DeploymentClient, MatchReport } from './client/client';
import { connect, type Address } from './client/connect';
import { followLog, readWholeLog } from './client/follow-log';
import { describeFailure } from './failure';
import { findGameWith } from './io/record-file';
import { say, sayJson, warn } from './io/terminal';
import { Recording } from './recording';

interface Options extends Address {
  json?: boolean;
  out?: string;
  game?: string;
}

/** A command's output, as an object for `--json` and as text. */
type Result = [json: object, text: string];

async function withClient(
  options: Options,
  work: (client: DeploymentClient) => Promise<Result>,
): Promise<void> {
  const client = await connect(options);
  const [json, text] = await work(client).finally(() => client.close());
  await (options.json ? sayJson(json) : say(text));
}

/** `cairn status`. */
export function status(options: Options): Promise<void> {
  return withClient(options, async (client) => {
    const { services, queues, problem } = await client.status();
    if (problem) warn(`${problem}; until then no service can register`);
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
  return withClient(options, async (client) => {
    const all = (await client.matches()).map(publicFields);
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

/** `cairn export ID`. Without the code of an operator's own game, it writes only the record. */
export function exportMatch(matchId: string, options: Options): Promise<void> {
  return withClient(options, async (client) => {
    const summary = await findMatch(client, matchId);
    if (summary.status === 'running') {
      throw new Error(
        `${matchId} is still running; wait for its end, or end it with: cairn stop ${matchId}`,
      );
    }
    if (summary.failure) warn(`the match failed: ${describeFailure(summary.failure)}`);
    const header = await client.header(matchId);
    const game = (await findGameWith(options.game))(header.game, header.gameVersion);
    if (!game && !header.codeHash)
      throw new Error(`this Cairn has no version ${header.gameVersion} of ${header.game}`);

    const match = game && new Match(game, header);
    const recording = new Recording(header, game, options.out);
    if (match) await recording.write(match, followLog(client, match));
    else await recording.writeRecordOnly(readWholeLog(client, matchId));
    return [
      { ...publicFields(summary), out: recording.path },
      `${matchId} is written to ${recording.path}`,
    ];
  });
}

/** `cairn stop ID`. It is idempotent: stopping a match that has ended succeeds and changes nothing. */
export function stop(matchId: string, options: Options): Promise<void> {
  return withClient(options, async (client) => {
    await findMatch(client, matchId);
    const stopped = await client.stop(matchId);
    const summary = await findMatch(client, matchId);
    const result =
      summary.status === 'running' ? 'a referee has yet to confirm its result' : summary.status;
    return [
      publicFields(summary),
      stopped ? `${matchId} is stopped` : `${matchId} had already ended: ${result}`,
    ];
  });
}

async function findMatch(client: DeploymentClient, matchId: string): Promise<MatchReport> {
  const summary = matchIdSchema.safeParse(matchId).success && (await client.match(matchId));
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
