import type { Role } from '@cairn/protocol';
import { pause, readSettings, repeat } from '@cairn/service';
import { setMaxListeners } from 'node:events';
import { sit } from '../bots/chair';
import { followLog, onRedis, reach, type Address, type Deployment } from '../deployment';
import { exitWith } from '../exit';
import { warn } from '../io/terminal';
import type { Venue } from './venue';

const CHECK_EVERY_MS = 2000;

/** The services on a Redis that is known to be there. */
export function servicesVenue(url: string): Venue {
  return venueOn(onRedis(url));
}

/** The services on somebody's running deployment. Throws unless there is one in each of the roles. */
export async function deploymentVenue(address: Address, roles: Role[]): Promise<Venue> {
  const deployment = await reach(address);
  // Services that were started along with this command need a moment to announce themselves.
  const deadlineMs = performance.now() + readSettings().waitMs;
  for (let trouble; (trouble = await findTrouble(deployment, roles)); await pause(100)) {
    if (performance.now() > deadlineMs) throw new Error(trouble);
  }

  const closed = new AbortController();
  let lastTrouble: string | undefined;
  async function watch(): Promise<void> {
    const silence = pause(CHECK_EVERY_MS, closed.signal).then(
      () => `${deployment.name} does not answer`,
    );
    const trouble = await Promise.race([
      findTrouble(deployment, roles).catch((error: Error) => error.message),
      silence,
    ]);
    if (trouble && trouble !== lastTrouble && !closed.signal.aborted)
      warn(`the match waits: ${trouble}`);
    lastTrouble = trouble;
  }
  repeat(CHECK_EVERY_MS, closed.signal, watch, () => undefined);

  // Unlike a private stack, a deployment plays on without this command.
  let unfinished: string | undefined;
  process.on(
    'exit',
    () =>
      unfinished &&
      warn(
        `the deployment still has this match: cairn stop ${unfinished}, or cairn export ${unfinished}`,
      ),
  );

  const venue = venueOn(deployment);
  return {
    ...venue,
    async book(booking) {
      const header = await venue.book(booking);
      if (header !== booking.header) unfinished = header.matchId;
      return header;
    },
    async *play(booking, match, bots, interrupted) {
      for await (const steps of venue.play(booking, match, bots, interrupted)) {
        unfinished = steps.at(-1)?.entry.kind === 'end' ? undefined : match.header.matchId;
        yield steps;
      }
    },
    close() {
      closed.abort();
      return venue.close();
    },
  };
}

function venueOn(deployment: Deployment): Venue {
  return {
    book: (booking) => deployment.book(booking),

    async *play(booking, match, bots, interrupted) {
      await deployment.begin(booking);
      const stop = (): void =>
        void deployment.stop(match.header.matchId).catch((error: Error) => warn(error.message));
      if (interrupted.aborted) stop();
      else interrupted.addEventListener('abort', stop);

      const over = new AbortController();
      setMaxListeners(0, over.signal);
      for (const [seat, bot] of bots)
        sit(bot, deployment.chair(booking, match, seat, over.signal), booking.paceMs).catch(
          exitWith,
        );
      try {
        yield* followLog(deployment, match);
      } finally {
        over.abort();
      }
    },

    countWorkers: async (match) => (await deployment.match(match.header.matchId))?.workers ?? 0,
    close: async () => deployment.close(),
  };
}

async function findTrouble(deployment: Deployment, roles: Role[]): Promise<string | undefined> {
  const { services, trouble } = await deployment.status();
  const missing = [...new Set(roles)].filter(
    (role) => !services.some((service) => service.role === role),
  );
  if (trouble || missing.length === 0) return trouble;
  return `no ${missing.join(' or ')} service answers on ${deployment.name}; start each with: cairn service ROLE`;
}
