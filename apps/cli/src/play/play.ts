import { botSeats, resultOf, withBots, type BotListener } from '@cairn/arena';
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
import { describeMissingRedis, findRedisServer, defaultRoles } from '@cairn/launcher';
import { describeFault, listFaults } from '../bots/warnings';
import { exitOnError, onInterrupt } from '../exit';
import { withHost } from '../io/host';
import { stderrFile } from '../io/record-file';
import { say, sayJson, showProgress, warn } from '../io/terminal';
import { Recording, type Steps } from '../recording';
import { playInProcess } from './in-process';
import type { MatchRunner } from './match-runner';
import { readOptions, type PlayOptions } from './options';
import { startPrivateStack } from './private-stack';

export const HOW_TO_GET_REDIS = `To use the services, install one (apt install redis-server, brew install redis, or
conda install -c conda-forge redis-server), or run docker compose up in Cairn's repository.`;

/** `cairn play GAME`. */
export async function play(game: Game, values: OptionValues): Promise<void> {
  const options = readOptions(game, values);
  let openRunner = chooseRunner(game, options);
  const { value: plan, input } = await withHost((host) =>
    game.command.plan(values, host, openRunner ? 'services' : 'local'),
  );
  // A match whose moves all come from a file needs no services.
  if (plan.script) openRunner = undefined;
  const mode = openRunner ? 'services' : 'local';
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

  const runner = await openRunner?.();
  try {
    const request = { game, plan, header, options: values, ...input, paceMs: options.paceMs };
    const match = new Match(game.rules, (await runner?.prepare(request)) ?? header);
    const recording = new Recording(game, match, options.out);
    const { bots, ...finished } = await withBots(
      game.rules,
      match.header,
      { ...botListener(match, recording, values), stopped: interrupted },
      async (bots) => {
        const endProgress = showProgress((seconds) => progressLine(match, seconds));
        const steps =
          runner?.play(request, match, bots, interrupted) ??
          playInProcess(request, match, bots, interrupted);
        const written = recording.write(options.json ? steps : withNews(game, match, steps));
        return { ...(await written.finally(endProgress)), bots };
      },
    );
    recording.flush();
    for (const [seat, { faults }] of bots)
      if (listFaults(faults)) warn(`faults of ${match.names[seat]}: ${listFaults(faults)}`);

    const seconds = Math.round(performance.now() - startedAtMs) / 1000;
    const workers = (await runner?.countWorkers(match.header.matchId)) ?? 0;
    const { status, reason } = finished.end;
    if (options.json)
      await sayJson({
        ...resultOf(game, finished, bots),
        seconds,
        mode,
        workers,
        out: recording.path,
      });
    else await sayResult(game, finished, recording.path);
    if (status === 'failed') throw new Error(`the match failed: ${reason}`);
    if (reason) throw new InputError(reason);
  } finally {
    await runner?.close();
  }
}

/** Returns a function that connects to the services, or undefined if the match is to run in this process. */
function chooseRunner(game: Game, options: PlayOptions): (() => Promise<MatchRunner>) | undefined {
  const { local, redis, server, workers } = options;
  // The services never run a user's code, so they have only the built-in games.
  if (local || !games.includes(game)) return undefined;
  // Only a free-running game keeps its state with the bag service.
  const roles = defaultRoles(workers).filter((role) => role !== 'bag' || game.shared);
  if ((redis ?? server) !== undefined)
    return async () => (await import('./match-runner')).MatchRunner.onDeployment(options, roles);
  const program = findRedisServer();
  if (program) return () => startPrivateStack(program, roles);
  warn(`${describeMissingRedis()}, so this match is played in-process.\n${HOW_TO_GET_REDIS}`);
  return undefined;
}

function botListener(
  { names, header }: Match,
  recording: Recording,
  values: OptionValues,
): BotListener {
  return {
    onStderr: exitOnError((seat, text) => recording.append(stderrFile(seat), text)),
    onFirstFault: (faultReport) =>
      warn(
        describeFault(
          `${names[faultReport.seat]} (${header.seats[faultReport.seat]!.strategy})`,
          faultReport,
          {
            folder: recording.path,
            gameName: values['gameName'] as string,
          },
        ),
      ),
  };
}

/** Passes the steps through, and prints the events that the game marks as news. */
async function* withNews({ report }: Game, { names }: Match, steps: Steps): Steps {
  for await (const batch of steps) {
    const news: unknown[] = [];
    for (const { events } of batch)
      for (const event of events) if (report.isNews?.(event)) news.push(event);
    if (news.length > 0) await say(news.map((event) => report.tell(event, names)).join('\n'));
    yield batch;
  }
}

function progressLine({ rules, state }: Match, seconds: number): string {
  const turns = rules.turns(state);
  const rate = grouped(Math.round(turns / seconds));
  return `${counted(turns, 'turn')} in ${Math.floor(seconds)} s (${rate} a second); Ctrl-C stops the match`;
}

async function sayResult({ report }: Game, finished: Finished, folder: string): Promise<void> {
  if (!report.exactOutput) return say(`${report.summary(finished)}\n  output: ${folder}`);
  // If the match has a reason for ending early, the caller reports it as an error in place of the summary.
  if (!finished.end.reason) await say(report.summary(finished));
  warn(`output: ${folder}`);
}
