import type { FindGame } from '@cairn/engine';
import { BagClient, type Stint } from '@cairn/protocol';
import { repeat, type Context, type Running } from '@cairn/service';
import { listServices, onStop, workOnStints } from '@cairn/store';
import { KnownMatches } from './known-matches';
import { playStint } from './stint';

const STINT_MS = 2000;
/** The length of a stint while other seats wait for a worker. */
const CROWDED_STINT_MS = 400;
const LOOK_AT_QUEUE_EVERY_MS = 200;
/** The pause before a seat's next stint after one that could not play it. */
const RETRY_AFTER_MS = 200;

/** Starts taking stints from the queue. */
export async function startPlayer(context: Context, findGame: FindGame): Promise<Running> {
  const { id, redis, queue, settings, log, metrics, stopping, onError } = context;
  const matches = new KnownMatches(context, findGame);
  const bag = new BagClient(async () => {
    const services = await listServices(redis);
    return services.flatMap(({ role, address }) => (role === 'bag' && address ? [address] : []));
  }, onError);

  let crowded = false;
  const lookAtQueue = async (): Promise<unknown> => (crowded = (await queue.oldestWaitMs()) > 0);
  repeat(LOOK_AT_QUEUE_EVERY_MS, stopping, lookAtQueue, onError);

  const stopListening = await onStop(redis, (matchId) => {
    if (matches.stop(matchId)) log.info({ matchId }, 'heard the stop event');
  });

  async function play({ matchId, seat }: Stint): Promise<number | undefined> {
    const match = await matches.get(matchId);
    if (!match) return undefined;
    const strategy = match.game?.strategies.get(match.briefing.strategies[seat] ?? '');
    // A player service of another release may know the game.
    if (!match.game || !strategy) return RETRY_AFTER_MS;

    const startedAtMs = performance.now();
    const refused = await playStint({
      bag,
      worker: id,
      matchId,
      seat,
      rules: match.game.rules,
      strategy,
      briefing: match.briefing,
      cancelled: match.cancelled,
      isOver: () => performance.now() - startedAtMs > (crowded ? CROWDED_STINT_MS : STINT_MS),
      onMove: () => metrics.turns++,
    });
    if (refused === 'MATCH_ENDED' || refused === 'NO_SUCH_MATCH' || match.stopped) return undefined;
    if (refused) log.info({ matchId, seat, refused }, 'stint cut short');
    return refused ? RETRY_AFTER_MS : 0;
  }

  const worker = workOnStints(redis, settings.playerSeats, play, onError);
  await worker.waitUntilReady();

  return {
    isReady: () => bag.connected,
    async stop() {
      await worker.close();
      stopListening();
      bag.close();
    },
  };
}
