import { Stack, type Service } from '@cairn/launcher';
import { GatewayClient } from '@cairn/client';
import { type Role } from '@cairn/protocol';
import { connect, openQueues, type Queues, type Redis } from '@cairn/store';
import { randomInt } from 'node:crypto';
import { startDisk, type Disk } from './disk';
import { Proxy } from './proxy';
import { waitUntil } from './wait';

const LINE_UP: Role[] = ['bag', 'bag', 'referee', 'referee', 'player', 'player', 'gateway'];

/** Redis and the services, as a fault run handles them. The services reach a single server through a proxy. */
export class World {
  /** The run's own connection, which no proxy stands before. */
  readonly redis: Redis;
  readonly queues: Queues;
  readonly findings: string[] = [];
  /** Below the range that the system hands out, so that nothing takes them while the gateway is down. */
  readonly ports = { http: randomInt(22_000, 26_000), tcp: randomInt(26_000, 30_000) };
  readonly gateway = new GatewayClient(`http://127.0.0.1:${this.ports.http}`);
  private readonly stack: Stack;
  private readonly doomed = new Set<Service>();

  private constructor(
    readonly disk: Disk,
    readonly proxy: Proxy | undefined,
    bundles: string,
    onLine: (line: string) => void,
  ) {
    const redisUrl = proxy ? disk.url.replace(/\d+$/, `${proxy.port}`) : disk.url;
    const env = {
      CAIRN_LOG_LEVEL: 'debug',
      CAIRN_HOST: '127.0.0.1',
      CAIRN_PORT: `${this.ports.http}`,
      CAIRN_TCP_PORT: `${this.ports.tcp}`,
      CAIRN_RETAIN_DAYS: '',
      NODE_EXTRA_CA_CERTS: undefined,
    };
    this.stack = new Stack({ redisUrl, bundles, env, onLine });
    this.redis = connect(disk.url, () => undefined);
    this.queues = openQueues(this.redis, () => undefined);
  }

  /** `onLine` hears all that the services log. */
  static async start(
    folder: string,
    bundles: string,
    asCluster: boolean,
    onLine: (line: string) => void,
  ): Promise<World> {
    const disk = await startDisk(folder, asCluster);
    const world = new World(
      disk,
      asCluster ? undefined : await Proxy.before(Number(new URL(disk.url).port)),
      bundles,
      onLine,
    );
    for (const role of LINE_UP) world.add(role);
    await world.untilReady();
    return world;
  }

  all(role?: Role): Service[] {
    return [...this.stack.services].filter((service) => !role || service.role === role);
  }

  /** Ends some services with a signal, and starts others in their place. */
  async replace(services: Service[], signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    await Promise.all(
      services.map(async (service) => {
        this.doomed.add(service);
        const status = await service.child.stop(signal);
        this.doomed.delete(service);
        if (signal === 'SIGTERM' && status !== 0)
          this.findings.push(
            `SLOW_EXIT: a ${service.role} service did not exit well within 2 s of SIGTERM`,
          );
        this.add(service.role);
      }),
    );
  }

  /** Each service's answer to `/readyz`. */
  readiness(): Promise<boolean[]> {
    const isReady = async ({ started }: Service): Promise<boolean> =>
      (await fetch(`${(await started).metricsUrl}/readyz`)).ok;
    return Promise.all(this.all().map((service) => isReady(service).catch(() => false)));
  }

  untilReady(): Promise<void> {
    return waitUntil(
      'every service is ready',
      async () => (await this.readiness()).filter(Boolean).length === LINE_UP.length,
    );
  }

  async stopServices(signal?: NodeJS.Signals): Promise<void> {
    for (const service of this.all()) this.doomed.add(service);
    await this.stack.stop(signal);
  }

  async close(): Promise<void> {
    await this.stopServices('SIGKILL');
    this.redis.disconnect();
    this.proxy?.close();
    await this.disk.stop();
  }

  private add(role: Role): void {
    const service = this.stack.add(role);
    void service.child.exited.then(() => {
      if (!this.doomed.has(service))
        this.findings.push(
          `CRASH: a ${role} service ended by itself, saying: ${service.child.lines.slice(-8).join('\n')}`,
        );
    });
  }
}
