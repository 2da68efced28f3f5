import type { SeatPlayers } from '@cairn/arena';
import type { Game, Header, Match } from '@cairn/engine';
import { pause, readSettings, repeat, rolesFor, whyNotLoaded } from '@cairn/service';
import { setMaxListeners } from 'node:events';
import type { DeploymentClient, MatchReport, MatchRequest } from '../client/client';
import { connect, type Address } from '../client/connect';
import { followLog } from '../client/follow-log';
import { redisClient } from '../client/redis';
import { playSeat } from '../client/seat-client';
import { exitWith } from '../exit';
import { warn } from '../io/terminal';
import type { Steps } from '../recording';

const CHECK_EVERY_MS = 2000;

/** Runs one match on the services: creates it, plays the seats of the user and their bots, and follows its log. */
export class MatchRunner {
  private unfinishedId: string | undefined;

  private constructor(
    private readonly client: DeploymentClient,
    private readonly onClose: () => unknown,
  ) {}

  /** Uses services that this process has started. `stopServices` is called when the runner closes. */
  static onPrivateRedis(url: string, stopServices: () => Promise<unknown>): MatchRunner {
    return new MatchRunner(redisClient(url), stopServices);
  }

  /** Uses a running deployment. Throws unless its services can play the game. */
  static async onDeployment(address: Address, game: Game): Promise<MatchRunner> {
    const client = await connect(address);
    // Services that were started together with this command need a moment to register.
    const deadlineMs = performance.now() + readSettings().waitMs;
    for (let problem; (problem = await findProblem(client, game)); await pause(100))
      if (performance.now() > deadlineMs) throw new Error(problem);

    const closed = new AbortController();
    warnOfOutages(client, game, closed.signal);
    const runner = new MatchRunner(client, () => closed.abort());
    // Unlike private services, a deployment continues the match after this command exits.
    process.on('exit', () => {
      const id = runner.unfinishedId;
      if (id) warn(`the deployment still has this match: cairn stop ${id}, or cairn export ${id}`);
    });
    return runner;
  }

  /** Returns the header that the match will have. Through a gateway, this also starts the match. */
  async prepare(request: MatchRequest): Promise<Header> {
    const header = await this.client.prepare(request);
    if (header !== request.header) this.unfinishedId = header.matchId;
    return header;
  }

  /** Plays the match, and keeps `match` up to date with it. `interrupted` stops the match. */
  async *play(
    request: MatchRequest,
    match: Match,
    players: SeatPlayers,
    interrupted: AbortSignal,
  ): Steps {
    const { client } = this;
    const { matchId } = match.header;
    await client.start(request);
    const ended = new AbortController();
    setMaxListeners(0, ended.signal);
    const stop = (): void => {
      ended.abort();
      client.stop(matchId).catch((error: Error) => warn(error.message));
    };
    if (interrupted.aborted) stop();
    else interrupted.addEventListener('abort', stop);

    for (const [seat, player] of players)
      playSeat(player, client.seat(request, match, seat, ended.signal), request.paceMs).catch(
        exitWith,
      );
    try {
      for await (const steps of followLog(client, match)) {
        this.unfinishedId = steps.at(-1)?.entry.kind === 'end' ? undefined : matchId;
        yield steps;
      }
    } finally {
      ended.abort();
    }
  }

  report(matchId: string): Promise<MatchReport | undefined> {
    return this.client.match(matchId);
  }

  async close(): Promise<void> {
    this.client.close();
    await this.onClose();
  }
}

/** Tells the user, once for each new problem, why the match is making no progress. */
function warnOfOutages(client: DeploymentClient, game: Game, closed: AbortSignal): void {
  let lastProblem: string | undefined;
  async function check(): Promise<void> {
    const problem = await Promise.race([
      findProblem(client, game).catch((error: Error) => error.message),
      pause(CHECK_EVERY_MS, closed).then(() => `${client.name} does not answer`),
    ]);
    if (problem && problem !== lastProblem && !closed.aborted) warn(`the match waits: ${problem}`);
    lastProblem = problem;
  }
  repeat(CHECK_EVERY_MS, closed, check, () => undefined);
}

async function findProblem(client: DeploymentClient, game: Game): Promise<string | undefined> {
  const { services, problem } = await client.status();
  if (problem) return problem;
  const missing = rolesFor(game).filter((role) => !services.some((it) => it.role === role));
  if (missing.length > 0)
    return `no ${missing.join(' or ')} service answers on ${client.name}; start each with: cairn service ROLE`;
  const { name, version, codeHash } = game;
  // This command replays the log with its own copy of the rules, so that must be the services' code.
  if (!codeHash || services.some(({ games }) => games?.some((it) => it.codeHash === codeHash)))
    return whyNotLoaded(services, game);
  return (
    whyNotLoaded(services, game) ??
    `the services have other code for version ${version} of ${name} than this file; restart them with it, or use cairn serve --watch`
  );
}
