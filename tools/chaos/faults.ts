import type { Random } from '@cairn/engine';
import { ROLES, type Role } from '@cairn/protocol';
import { everywhere, keys, liveMatchIds, QUEUE_PREFIX } from '@cairn/store';
import { Queue } from 'bullmq';
import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { waitUntil } from './wait';
import type { World } from './world';

/** Longer than a lease. */
const PAUSE_MS = 2500;
const LONG_OUTAGE_MS = 10_000;
const QUEUES = ['stints', 'asks'];

export interface Fault {
  /** How often it is drawn. One with no weight is done only when it is asked for by name. */
  weight: number;
  /** What no other fault of the same round may touch. */
  takes?: readonly string[];
  where?: 'server' | 'cluster';
  /** Whether its time to resume counts in the figure for kills. */
  isKill?: boolean;
  /** Resolves when it is over, and anything that it killed has been started again. */
  inject(world: World, random: Random): Promise<unknown>;
}

const ALONE = [...ROLES, 'redis'];

/** One process of a role, or all of them. */
function kill(role: Role): Fault {
  return {
    weight: 16,
    takes: [role],
    isKill: true,
    inject: (world, random) =>
      world.replace(world.all(role).slice(0, 1 + random.below(2)), 'SIGKILL'),
  };
}

function pause(role: Role): Fault {
  return {
    weight: 2,
    takes: [role],
    async inject(world, random) {
      const { child } = random.pick(world.all(role));
      child.signal('SIGSTOP');
      await setTimeout(PAUSE_MS);
      child.signal('SIGCONT');
    },
  };
}

function restartRedis(weight: number, downMs: number, lostBytes = 0): Fault {
  return {
    weight,
    takes: ['redis'],
    isKill: true,
    async inject({ disk }, random) {
      const restart = await disk.kill(random.next(), lostBytes);
      await setTimeout(downMs);
      await restart();
    },
  };
}

/** Does something to the ids of the jobs in each queue. */
function onJobs(
  weight: number,
  act: (
    world: World,
    key: (name: string) => string,
    ids: string[],
    queue: string,
  ) => Promise<unknown>,
): Fault {
  return {
    weight,
    async inject(world) {
      for (const queue of QUEUES) {
        const key = (name: string): string => `${QUEUE_PREFIX}:${queue}:${name}`;
        const lists = await Promise.all([
          world.redis.lrange(key('wait'), 0, -1),
          world.redis.lrange(key('active'), 0, -1),
          world.redis.zrange(key('delayed'), 0, '-1'),
        ]);
        await act(
          world,
          key,
          lists.flat().filter((id) => !id.startsWith('twin')),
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
    takes: ROLES,
    isKill: true,
    inject: (world) => world.replace(world.all(), 'SIGKILL'),
  },

  'kill-players-again-and-again': {
    weight: 0,
    takes: ALONE,
    async inject(world) {
      for (let kills = 0; kills < 4; kills++) {
        await world.replace(world.all('player'), 'SIGKILL');
        const ids = await Promise.all(
          world.all('player').map(async ({ started }) => (await started).id),
        );
        await waitUntil('a new player has moved', async () =>
          (await world.gateway.call('status', {})).services.some(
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
    takes: ROLES,
    inject: (world, random) => world.replace([random.pick(world.all())], 'SIGTERM'),
  },

  'kill-redis': restartRedis(5, 300),
  'redis-down-for-10-s': {
    weight: 1,
    takes: ALONE,
    isKill: true,
    async inject(world, random) {
      const restart = await world.disk.kill(random.next());
      const outage = setTimeout(LONG_OUTAGE_MS);
      // A cluster serves its other slots for a while yet.
      if (!world.disk.cluster)
        await waitUntil(
          'no service is ready',
          async () => !(await world.readiness()).includes(true),
        );
      await outage.then(restart);
    },
  },
  /** What `appendfsync everysec` risks. It loses answered moves, and is here to show that the checker notices. */
  'power-loss': restartRedis(0, 0, 1_000_000),
  'flush-scripts': {
    weight: 8,
    takes: ['redis'],
    inject: ({ redis }) => everywhere(redis, (server) => server.script('FLUSH')),
  },

  'redis-full': {
    weight: 3,
    takes: ['redis'],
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
    takes: ALONE,
    async inject({ proxy }) {
      let isOver = false;
      void proxy!.blackHole().then(() => (isOver = true));
      await waitUntil('every dead connection has been given up', () => isOver);
    },
  },

  'move-slot': {
    weight: 16,
    where: 'cluster',
    takes: ['redis'],
    async inject({ redis, disk }, random) {
      const live = (await liveMatchIds(redis)).map(keys.match);
      await disk.cluster!.moveSlotOf(
        random.pick([...live, keys.liveMatches, keys.tables, `${QUEUE_PREFIX}:any`]),
      );
    },
  },

  'expire-leases': {
    weight: 8,
    takes: ['redis'],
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
    const twin = (data: string, at: number): Promise<unknown> =>
      queue.add(name, JSON.parse(data), {
        jobId: `twin-${ids[at]}`,
        removeOnComplete: true,
        removeOnFail: true,
      });
    await Promise.allSettled(found.map(twin));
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
      const rudeness: [port: number, bytes: string | Buffer][] = [
        [ports.tcp, 'help\n'.repeat(50_000)],
        [ports.tcp, randomBytes(100_000)],
        [ports.http, randomBytes(100_000)],
      ];
      // None of them reads a byte.
      const sockets = rudeness.map(([port, bytes]) => {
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
