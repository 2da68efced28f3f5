import { botSeats, resultOf, withBots, type Listener } from '@cairn/arena';
import {
  counted,
  newMatchIdentity,
  grouped,
  headerFor,
  InputError,
  Match,
  type Finished,
  type Game,
  type OptionValues,
} from '@cairn/engine';
import { games } from '@cairn/games';
import { describeMissingRedis, findRedisServer, lineUp } from '@cairn/launcher';
import { describeFault, listFaults } from '../bots/warnings';
import { exitOnError, onInterrupt } from '../exit';
import { withHost } from '../io/host';
import { stderrFile } from '../io/record-file';
import { say, sayJson, showProgress, warn } from '../io/terminal';
import { Recording, type Steps } from '../recording';
import { localVenue } from './local';
import { readOptions, type PlayOptions } from './options';
import { privateVenue } from './private';
import type { Venue } from './venue';

export const HOW_TO_GET_REDIS = `To use the services, install one (apt install redis-server, brew install redis, or
conda install -c conda-forge redis-server), or run docker compose up in Cairn's repository.`;

/** `cairn play GAME`. */
export async function play(game: Game, given: OptionValues): Promise<void> {
  const options = readOptions(game, given);
  let openVenue = chooseVenue(game, options);
  const { value: plan, read } = await withHost((host) =>
    game.command.plan(given, host, openVenue ? 'services' : 'local'),
  );
  // Moves from a file leave the services nothing to do.
  if (plan.script) openVenue = undefined;
  const mode = openVenue ? 'services' : 'local';
  const fresh = newMatchIdentity(game, new Date().toISOString());
  const seed = options.seed ?? plan.seed ?? fresh.seed;
  const header = headerFor(game, plan, {
    ...fresh,
    seed,
    strategies: plan.script ? undefined : options.strategies,
  });
  if (botSeats(header).length > 0) header.moveTimeoutMs = options.moveTimeoutMs;
  const interrupted = onInterrupt();
  const startedAtMs = performance.now();

  const venue = (await openVenue?.()) ?? localVenue;
  try {
    const booking = { game, plan, header, given, read, paceMs: options.paceMs };
    const match = new Match(game.rules, await venue.book(booking));
    const recording = new Recording(game, match, options.out);
    const { bots, ...finished } = await withBots(
      game.rules,
      match.header,
      { ...botListener(match, recording, given), stopped: interrupted },
      async (bots) => {
        const endProgress = showProgress((seconds) => progressLine(match, seconds));
        const steps = venue.play(booking, match, bots, interrupted);
        const written = recording.write(options.json ? steps : withNews(game, match, steps));
        return { ...(await written.finally(endProgress)), bots };
      },
    );
    recording.flush();
    for (const [seat, { faults }] of bots)
      if (listFaults(faults)) warn(`faults of ${match.names[seat]}: ${listFaults(faults)}`);

    const seconds = Math.round(performance.now() - startedAtMs) / 1000;
    const how = { seconds, mode, workers: await venue.countWorkers(match) };
    const { status, reason } = finished.end;
    if (options.json)
      await sayJson({ ...resultOf(game, finished, bots), ...how, out: recording.path });
    else await sayResult(game, finished, recording.path);
    if (status === 'failed') throw new Error(`the match failed: ${reason}`);
    if (reason) throw new InputError(reason);
  } finally {
    await venue.close();
  }
}

/** How to reach the services that are to play, or undefined for a match in this process. */
function chooseVenue(game: Game, options: PlayOptions): (() => Promise<Venue>) | undefined {
  const { local, redis, server, workers } = options;
  // Services run only the listed games.
  if (local || !games.includes(game)) return undefined;
  // Only a free-running game keeps its state with the bag service.
  const roles = lineUp(workers).filter((role) => role !== 'bag' || game.shared);
  if ((redis ?? server) !== undefined)
    return async () => (await import('./services')).deploymentVenue(options, roles);
  const program = findRedisServer();
  if (program) return () => privateVenue(program, roles);
  warn(`${describeMissingRedis()}, so this match is played in-process.\n${HOW_TO_GET_REDIS}`);
  return undefined;
}

function botListener(
  { names, header }: Match,
  recording: Recording,
  given: OptionValues,
): Listener {
  return {
    onStderr: exitOnError((seat, text) => recording.append(stderrFile(seat), text)),
    onFirstFault: (faultReport) =>
      warn(
        describeFault(
          `${names[faultReport.seat]} (${header.seats[faultReport.seat]!.strategy})`,
          faultReport,
          {
            folder: recording.path,
            gameName: given['gameName'] as string,
          },
        ),
      ),
  };
}

/** Passes the steps on, and tells those of their events that are news. */
async function* withNews({ report }: Game, { names }: Match, steps: Steps): Steps {
  for await (const some of steps) {
    const news: unknown[] = [];
    for (const { events } of some)
      for (const event of events) if (report.isNews?.(event)) news.push(event);
    if (news.length > 0) await say(news.map((event) => report.tell(event, names)).join('\n'));
    yield some;
  }
}

function progressLine({ rules, state }: Match, seconds: number): string {
  const turns = rules.turns(state);
  const rate = grouped(Math.round(turns / seconds));
  return `${counted(turns, 'turn')} in ${Math.floor(seconds)} s (${rate} a second); Ctrl-C stops the match`;
}

async function sayResult({ report }: Game, finished: Finished, folder: string): Promise<void> {
  if (!report.exactOutput) return say(`${report.summary(finished)}\n  output: ${folder}`);
  // A reason is about to be given as an error.
  if (!finished.end.reason) await say(report.summary(finished));
  warn(`output: ${folder}`);
}
