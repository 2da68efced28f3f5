import type { FindGame } from '@cairn/engine';
import { repeat, type Context, type Running } from '@cairn/service';
import { Leases, liveMatchIds, onCreated, readSummary, sweepIndex, unindex } from '@cairn/store';
import { Watch } from './watch';

const SCAN_EVERY_MS = 250;
const MEND_QUEUE_EVERY_MS = 1000;
const SWEEP_EVERY_MS = 60_000;

/** Starts refereeing every live match that no other referee holds. */
export async function startReferee(context: Context, findGame: FindGame): Promise<Running> {
  const { redis, queue, settings, log, stopping, onError } = context;
  const leases = new Leases(redis);
  /** Matches that this process is claiming or watching, until it lets go of each. */
  const taken = new Map<string, Promise<void>>();
  const watches = new Set<Watch>();

  async function watch(matchId: string): Promise<void> {
    const summary = await readSummary(redis, matchId);
    if (summary?.status !== 'running') return unindex(redis, matchId);
    // A referee of another release may know the game.
    const game = findGame(summary.game, summary.gameVersion);
    const lease = game && (await leases.claim({ matchId, seat: 'referee' }));
    if (!lease) return;

    const watching = new Watch(context, leases, game, matchId, lease);
    watches.add(watching);
    await watching.run().finally(() => watches.delete(watching));
  }

  function consider(matchId: string): void {
    if (taken.has(matchId) || stopping.aborted) return;
    const done = watch(matchId).catch(onError);
    taken.set(
      matchId,
      done.finally(() => taken.delete(matchId)),
    );
  }

  async function mendQueue(): Promise<void> {
    const added = await queue.addMissing([...watches].flatMap((watching) => watching.stints()));
    if (added.length > 0) log.info({ jobs: added.length }, 'added missing jobs');
  }

  const stopListening = await onCreated(redis, consider);
  repeat(
    SCAN_EVERY_MS,
    stopping,
    async () => (await liveMatchIds(redis)).forEach(consider),
    onError,
  );
  repeat(MEND_QUEUE_EVERY_MS, stopping, mendQueue, onError);
  repeat(SWEEP_EVERY_MS, stopping, () => sweepIndex(redis, settings.retainMs), onError);

  return {
    async stop() {
      stopListening();
      await Promise.all(taken.values());
    },
  };
}
