import { causeOfExit, Stack, startRedis } from '@cairn/launcher';
import type { Role } from '@cairn/protocol';
import { exitWith } from '../exit';
import type { MatchRunner } from './match-runner';

/** Starts a Redis and the services for one match. They stop when the runner closes or this process ends. */
export async function startPrivateStack(redisProgram: string, roles: Role[]): Promise<MatchRunner> {
  const { url, child: server } = await startRedis(redisProgram);
  // These services use no TLS, and loading extra certificates would slow their start.
  const env = { NODE_EXTRA_CA_CERTS: undefined };
  const stack = new Stack({ redisUrl: url, bundles: __dirname, env });
  let isClosing = false;
  for (const role of roles) stack.supervise(role).catch(exitWith);
  void causeOfExit(server).then((cause) => {
    // This Redis saves nothing to disk, so restarting it would not bring the match back.
    if (isClosing) return;
    exitWith(new Error(`the private Redis has died, so the match is lost: ${cause}`));
  });

  // The Redis client is slow to load, so it is loaded while the services start.
  const runner = (await import('./match-runner')).MatchRunner.onPrivateRedis(url, () => {
    isClosing = true;
    return Promise.all([stack.stop('SIGKILL'), server.stop('SIGKILL')]);
  });
  // Waiting for every service lets each player process take part even in a short match.
  await Promise.allSettled([...stack.services].map(({ started }) => started));
  return runner;
}
