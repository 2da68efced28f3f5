import { causeOfExit, Stack, startRedis } from '@cairn/launcher';
import type { Role } from '@cairn/protocol';
import { exitWith } from '../exit';
import type { Venue } from './venue';

/** Starts a Redis and the services for one match. They end with the venue, or with this process. */
export async function privateVenue(redisProgram: string, roles: Role[]): Promise<Venue> {
  const { url, child: server } = await startRedis(redisProgram);
  // These services speak no TLS, and Node reads any extra certificates before it does anything else.
  const env = { NODE_EXTRA_CA_CERTS: undefined };
  const stack = new Stack({ redisUrl: url, bundles: __dirname, env });
  let closing = false;
  for (const role of roles) stack.keep(role).catch(exitWith);
  void causeOfExit(server).then((cause) => {
    // This Redis stores nothing, so the match cannot outlast it.
    if (!closing)
      exitWith(new Error(`the private Redis has died, and the match with it: ${cause}`));
  });

  // The services are loading while this process loads its own Redis client.
  const venue = (await import('./services')).servicesVenue(url);
  // All are at work before the match begins, so that each can have a share of a short one.
  await Promise.allSettled([...stack.services].map(({ started }) => started));

  return {
    ...venue,
    async close() {
      closing = true;
      await venue.close();
      await Promise.all([stack.stop('SIGKILL'), server.stop('SIGKILL')]);
    },
  };
}
