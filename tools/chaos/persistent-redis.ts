import { findRedisServer, startRedis, type RedisServer } from '@cairn/launcher';
import { RedisCluster } from '@cairn/launcher/cluster';
import { mkdirSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';

/** A Redis server or cluster that keeps append-only files, so that it can be killed and restarted. */
export interface PersistentRedis {
  url: string;
  cluster?: RedisCluster;
  /** Kills one server, and resolves to a function that restarts it. `lostBytes` are removed from the end of its file. */
  kill(choice: number, lostBytes?: number): Promise<() => Promise<void>>;
  stop(): Promise<unknown>;
}

export async function startPersistentRedis(
  folder: string,
  asCluster: boolean,
): Promise<PersistentRedis> {
  const program = findRedisServer();
  if (!program) throw new Error('A fault run needs redis-server.');
  const folderOf = (at: number): string => join(folder, `redis-${at}`);
  function configOf(at: number): string[] {
    mkdirSync(folderOf(at), { recursive: true });
    return [`dir ${JSON.stringify(folderOf(at))}`, 'appendonly yes', 'appendfsync always'];
  }

  const cluster = asCluster ? await RedisCluster.start(program, configOf) : undefined;
  const nodes: RedisServer[] = cluster?.nodes ?? [
    await startRedis(program, { config: configOf(0) }),
  ];
  return {
    url: cluster?.url ?? nodes[0]!.url,
    cluster,
    async kill(choice, lostBytes = 0) {
      const at = choice % nodes.length;
      await nodes[at]!.child.stop('SIGKILL');
      if (lostBytes > 0) cutOffEnd(folderOf(at), lostBytes);
      return async () => {
        if (cluster) await cluster.restart(at);
        else nodes[0] = await startRedis(program, { config: configOf(0), url: nodes[0]!.url });
      };
    },
    stop: () => cluster?.stop() ?? nodes[0]!.child.stop('SIGKILL'),
  };
}

function cutOffEnd(folder: string, bytes: number): void {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.aof'))
    .map((name) => join(folder, name));
  const [latest] = paths.sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs);
  truncateSync(latest!, Math.max(0, statSync(latest!).size - bytes));
}
