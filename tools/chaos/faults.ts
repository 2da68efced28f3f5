import type { Random } from '@cairn/engine';
import { ROLES, type Role } from '@cairn/protocol';
import { everywhere, keys, liveMatchIds, QUEUE_PREFIX } from '@cairn/store';
import { Queue } from 'bullmq';
import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { waitUntil } from './wait';
import type { Deployment } from './deployment';

/** This is longer than a lease lasts. */
const PAUSE_MS = 2500;
const LONG_OUTAGE_MS = 10_000;
const QUEUES = ['stints', 'asks'];

export interface Fault {
  /** How likely it is to be drawn. A fault with weight 0 is injected only when it is requested by name. */
  weight: number;
  /** The parts of the deployment that no other fault in the same round may touch. */
  reserves?: readonly string[];
  where?: 'server' | 'cluster';
  /** Whether it counts in the statistics of how fast play resumes after a kill. */
  isKill?: boolean;
  /** Resolves when the fault is over and everything that it killed has been restarted. */
  inject(deployment: Deployment, random: Random): Promise<unknown>;
}

const EVERYTHING = [...ROLES, 'redis'];

/** Kills one process of a role, or all of them. */
function kill(role: Role): Fault {
  return {
    weight: 16,
    reserves: [role],
    isKill: true,
    inject: (deployment, random) =>
      deployment.replace(deployment.all(role).slice(0, 1 + random.below(2)), 'SIGKILL'),
  };
}

function pause(role: Role): Fault {
  return {
    weight: 2,
    reserves: [role],
    async inject(deployment, random) {
      const { child } = random.pick(deployment.all(role));
      child.signal('SIGSTOP');
      await setTimeout(PAUSE_MS);
      child.signal('SIGCONT');
    },
  };
}

function restartRedis(weight: number, downMs: number, lostBytes = 0): Fault {
  return {
    weight,
    reserves: ['redis'],
    isKill: true,
    async inject({ storage }, random) {
      const restart = await storage.kill(random.next(), lostBytes);
      await setTimeout(downMs);
      await restart();
    },
  };
}

/** Makes a fault that calls `act` with the job ids of each queue. */
function onJobs(
  weight: number,
  act: (
    deployment: Deployment,
    key: (name: string) => string,
    ids: string[],
    queue: string,
  ) => Promise<unknown>,
): Fault {
  return {
    weight,
    async inject(deployment) {
      for (const queue of QUEUES) {
        const key = (name: string): string => `${QUEUE_PREFIX}:${queue}:${name}`;
        const lists = await Promise.all([
          deployment.redis.lrange(key('wait'), 0, -1),
          deployment.redis.lrange(key('active'), 0, -1),
          deployment.redis.zrange(key('delayed'), 0, '-1'),
        ]);
        await act(
          deployment,
          key,
          lists.flat().filter((id) => !id.startsWith('duplicate')),
          queue,
        );
      }
    },
  };
}

export const FAULTS = {
  'kill-bag': kill('bag'),
  'kill-player': kill('player'),
  'kill-referee': kill('referee'),
  'kill-gateway': kill('gateway'),
  'kill-all': {
    weight: 2,
    reserves: ROLES,
    isKill: true,
    inject: (deployment) => deployment.replace(deployment.all(), 'SIGKILL'),
  },

  'kill-players-again-and-again': {
    weight: 0,
    reserves: EVERYTHING,
    async inject(deployment) {
      for (let kills = 0; kills < 4; kills++) {
        await deployment.replace(deployment.all('player'), 'SIGKILL');
        const ids = await Promise.all(
          deployment.all('player').map(async ({ started }) => (await started).id),
        );
        await waitUntil('a new player has moved', async () =>
          (await deployment.gateway.call('status', {})).services.some(
            ({ id, turns }) => ids.includes(id) && turns > 50,
          ),
        );
      }
    },
  },

  'pause-bag': pause('bag'),
  'pause-player': pause('player'),
  'pause-referee': pause('referee'),
  'pause-gateway': pause('gateway'),
  terminate: {
    weight: 5,
    reserves: ROLES,
    inject: (deployment, random) => deployment.replace([random.pick(deployment.all())], 'SIGTERM'),
  },

  'kill-redis': restartRedis(5, 300),
  'redis-down-for-10-s': {
    weight: 1,
    reserves: EVERYTHING,
    isKill: true,
    async inject(deployment, random) {
      const restart = await deployment.storage.kill(random.next());
      const outage = setTimeout(LONG_OUTAGE_MS);
      // A cluster keeps serving its other slots for a while, so its services may stay ready.
      if (!deployment.storage.cluster)
        await waitUntil(
          'no service is ready',
          async () => !(await deployment.readiness()).includes(true),
        );
      await outage.then(restart);
    },
  },
  /** Simulates a power loss under `appendfsync everysec`. It loses confirmed moves, to show that the checker notices. */
  'power-loss': restartRedis(0, 0, 1_000_000),
  'flush-scripts': {
    weight: 8,
    reserves: ['redis'],
    inject: ({ redis }) => everywhere(redis, (server) => server.script('FLUSH')),
  },

  'redis-full': {
    weight: 3,
    reserves: ['redis'],
    async inject({ redis }) {
      await everywhere(redis, (server) => server.config('SET', 'maxmemory', '1'));
      await setTimeout(700);
      await everywhere(redis, (server) => server.config('SET', 'maxmemory', '0'));
    },
  },

  'cut-connections': { weight: 8, where: 'server', inject: async ({ proxy }) => proxy!.cut() },
  'black-hole': {
    weight: 1,
    where: 'server',
    reserves: EVERYTHING,
    async inject({ proxy }) {
      let isOver = false;
      void proxy!.blackHole().then(() => (isOver = true));
      await waitUntil('the clients have closed every dead connection', () => isOver);
    },
  },

  'move-slot': {
    weight: 16,
    where: 'cluster',
    reserves: ['redis'],
    async inject({ redis, storage }, random) {
      const live = (await liveMatchIds(redis)).map(keys.match);
      await storage.cluster!.moveSlotOf(
        random.pick([...live, keys.liveMatches, keys.tables, `${QUEUE_PREFIX}:any`]),
      );
    },
  },

  'expire-leases': {
    weight: 8,
    reserves: ['redis'],
    inject: ({ redis }) =>
      everywhere(redis, async (server) =>
        Promise.all((await server.keys('cairn:*:lease:*')).map((lease) => redis.del(lease))),
      ),
  },

  'deliver-jobs-twice': onJobs(6, async ({ redis }, key, ids, name) => {
    const queue = new Queue(name, { connection: redis, prefix: QUEUE_PREFIX }).on(
      'error',
      () => undefined,
    );
    const found = (await Promise.all(ids.map((id) => redis.hget(key(id), 'data')))).filter(
      (data) => data !== null,
    );
    const duplicate = (data: string, at: number): Promise<unknown> =>
      queue.add(name, JSON.parse(data), {
        jobId: `duplicate-${ids[at]}`,
        removeOnComplete: true,
        removeOnFail: true,
      });
    await Promise.allSettled(found.map(duplicate));
  }),
  'empty-queues': onJobs(6, ({ redis }, key) =>
    redis.del(...['wait', 'prioritized', 'active', 'delayed'].map(key)),
  ),
  'fail-jobs': onJobs(6, ({ redis }, key, ids) =>
    Promise.allSettled(
      ids.map((id) =>
        redis
          .multi()
          .lrem(key('wait'), 0, id)
          .lrem(key('active'), 0, id)
          .zrem(key('prioritized'), id)
          .zrem(key('delayed'), id)
          .zadd(key('failed'), 1, id)
          .exec(),
      ),
    ),
  ),

  'rude-clients': {
    weight: 6,
    async inject({ ports }) {
      const floods: [port: number, bytes: string | Buffer][] = [
        [ports.tcp, 'help\n'.repeat(50_000)],
        [ports.tcp, randomBytes(100_000)],
        [ports.http, randomBytes(100_000)],
      ];
      // These clients only write, and never read an answer.
      const sockets = floods.map(([port, bytes]) => {
        const socket = connect(port, '127.0.0.1').on('error', () => undefined);
        socket.write(bytes);
        return socket;
      });
      await setTimeout(300);
      for (const socket of sockets) socket.destroy();
    },
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;
