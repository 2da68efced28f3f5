import { defaultRoles, Stack, type Service } from '@cairn/launcher';
import { BUNDLES, cairn, scratchFolder, until, type Exit } from '@cairn/launcher/testing';
import type { Role } from '@cairn/protocol';
import { connect, keys, liveMatchIds, readSummary, stopMatch, type Redis } from '@cairn/store';

/** A running match that was started with `cairn play --redis`. */
export interface Playing {
  matchId: string;
  /** The command's `--json` output, plus its exit status and that of `cairn verify` on its files. */
  result(): Promise<Record<string, unknown>>;
}

/** Real services on a real Redis, for tests to play on and to break. */
export class Deployment {
  readonly stack: Stack;
  readonly redis: Redis;
  private readonly commands: ReturnType<typeof cairn>[] = [];

  constructor(readonly url: string) {
    this.stack = new Stack({
      redisUrl: url,
      bundles: BUNDLES,
      env: { CAIRN_PORT: '0', CAIRN_TCP_PORT: '0', NODE_EXTRA_CA_CERTS: undefined },
    });
    this.redis = connect(url, () => undefined);
  }

  async start(roles: Role[] = defaultRoles(2), env?: NodeJS.ProcessEnv): Promise<Service[]> {
    const services = roles.map((role) => this.stack.add(role, env));
    await Promise.all(services.map(({ started }) => started));
    return services;
  }

  all(role: Role): Service[] {
    return [...this.stack.services].filter((service) => service.role === role);
  }

  cairn(...args: string[]): Promise<Exit> {
    const command = cairn([...args, '--redis', this.url]);
    this.commands.push(command);
    return command;
  }

  async play(...args: string[]): Promise<Playing> {
    const out = scratchFolder();
    const before = await liveMatchIds(this.redis);
    const exit = this.cairn(...args, '--json', '--out', out);
    const matchId = await until('the match is live', async () => {
      const created = (await liveMatchIds(this.redis)).find((id) => !before.includes(id));
      return created && (await readSummary(this.redis, created))?.matchId;
    });
    async function result(): Promise<Record<string, unknown>> {
      const { status, stdout } = await exit;
      return { ...JSON.parse(stdout), exit: status, verify: (await cairn(['verify', out])).status };
    }
    return { matchId, result };
  }

  /** Resolves when the match has played `turns` more turns. */
  async moreTurns(matchId: string, turns: number): Promise<void> {
    const played = async (): Promise<number> =>
      (await readSummary(this.redis, matchId))?.turns ?? 0;
    const goal = (await played()) + turns;
    await until(`${matchId} has ${goal} turns`, async () => (await played()) >= goal);
  }

  /** Resolves when no match is live. It times out only if matches stop ending. */
  async allEnded(): Promise<void> {
    const live = (): Promise<number> => this.redis.zcard(keys.liveMatches);
    for (let left; (left = await live()) > 0;)
      await until(`one of ${left} live matches ends`, async () => (await live()) < left);
  }

  /** Stops every live match, so that the next test does not find any. */
  async stopLiveMatches(): Promise<void> {
    for (const matchId of await liveMatchIds(this.redis))
      await stopMatch(this.redis, matchId, 3_600_000);
    await this.allEnded();
  }

  async stop(): Promise<void> {
    for (const { child } of this.commands) child.kill('SIGKILL');
    await this.stack.stop('SIGKILL');
    this.redis.disconnect();
  }
}

/** Sends a GET request to a service's metrics port. */
export async function probe(
  { started }: Service,
  path: string,
): Promise<{ status: number; body: string }> {
  const response = await fetch((await started).metricsUrl + path);
  return { status: response.status, body: await response.text() };
}

/** The value of one of a service's metrics. */
export async function metric(service: Service, name: string): Promise<number> {
  const { body } = await probe(service, '/metrics');
  return Number(
    body
      .split('\n')
      .find((line) => line.startsWith(`${name} `))
      ?.slice(name.length),
  );
}
