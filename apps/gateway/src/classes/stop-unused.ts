import { GatewayError } from '@cairn/protocol';
import { countLiveMatches, listLiveMatches, stopMatch } from '@cairn/store';
import type { ApiContext } from '../api/context';

/** A class in which nothing has happened for this long counts as unused. */
const IDLE_CLASS_MS = 3_600_000;
/** Another request may take the freed room first, so creating is tried this many times. */
const TRIES = 3;

/** Runs `create`. If it is refused because too many matches are live, stops unused classes and tries again. */
export async function withRoomForMatch<Created>(
  context: ApiContext,
  kind: 'class' | 'bots',
  create: () => Promise<Created>,
): Promise<Created> {
  for (let tries = 1; ; tries++) {
    try {
      return await create();
    } catch (error) {
      const isFull = error instanceof GatewayError && error.refused === 'TOO_MANY_MATCHES';
      if (!isFull || tries === TRIES || !(await stopUnusedClasses(context, kind))) throw error;
    }
  }
}

/**
 * Stops as many unused classes as a new match needs, and returns whether there is room now. Empty
 * classes go first, oldest first. A class that is being watched through this gateway is never
 * stopped. A match of bots displaces classes only while they fill more than half of the limit.
 */
async function stopUnusedClasses(context: ApiContext, kind: 'class' | 'bots'): Promise<boolean> {
  const { redis, settings, feeds, log } = context;
  const classes = await listLiveMatches(redis, 'class');
  const live = kind === 'class' ? classes.length : await countLiveMatches(redis);
  const needed = live + 1 - settings.maxLiveMatches;
  const unused = classes
    .filter(({ isEmpty, activeAtMs }) => isEmpty || Date.now() - activeAtMs > IDLE_CLASS_MS)
    .filter(({ matchId }) => !feeds.isWatched(matchId))
    .sort((one, other) => +other.isEmpty - +one.isEmpty || one.activeAtMs - other.activeAtMs);
  if (needed <= 0) return kind === 'class';
  if (unused.length < needed) return false;
  if (kind === 'bots' && classes.length - needed < settings.maxLiveMatches / 2) return false;

  for (const { matchId } of unused.slice(0, needed)) {
    await stopMatch(redis, matchId, settings.retainMs);
    log.info({ matchId }, 'stopped an unused class to make room');
  }
  return true;
}
