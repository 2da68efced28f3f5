import type { FindGame } from '@cairn/engine';
import type { Priority } from '@cairn/protocol';
import { openExecutors, repeat, type Context, type Running } from '@cairn/service';
import {
  Leases,
  listen,
  liveMatchIds,
  LONG_MATCHES_BELOW,
  memoryShare,
  onReconnect,
  readSummary,
  RENEW_EVERY_MS,
  sweepIndex,
  sweepTickets,
  unindex,
} from '@cairn/store';
import { Hold, type Shared } from './hold';

const SCAN_EVERY_MS = 250;
const MEND_QUEUES_EVERY_MS = 500;
const CHECK_MEMORY_EVERY_MS = 1000;
const SWEEP_EVERY_MS = 60_000;

/** Starts refereeing every live match that no other referee holds. */
export async function startReferee(context: Context, findGame: FindGame): Promise<Running> {
  const { redis, queues, settings, log, stopping, onError } = context;
  const leases = new Leases(redis);
  /** Matches that this process is claiming or holding, until it lets go of each. */
  const taken = new Map<string, Promise<void>>();
  const holds = new Map<string, Hold>();
  const executors = openExecutors(context);
  let usedShare = 0;
  const shared: Shared = {
    context,
    leases,
    executors,
    countHeld: () => holds.size,
    isShortOfMemory: () => usedShare >= LONG_MATCHES_BELOW,
  };

  async function take(matchId: string): Promise<void> {
    const summary = await readSummary(redis, matchId);
    if (summary?.status !== 'running') return unindex(redis, matchId);
    // A referee of another release may know the game.
    const game = findGame(summary.game, summary.gameVersion);
    const lease = game && (await leases.claim({ matchId, seat: 'referee' }));
    if (!lease) return;

    const hold = new Hold(shared, game, matchId, lease);
    holds.set(matchId, hold);
    if (stopping.aborted) hold.letGo();
    await hold.run().finally(() => holds.delete(matchId));
  }

  function consider(matchId: string): void {
    if (taken.has(matchId) || stopping.aborted) return;
    const done = take(matchId).catch(onError);
    taken.set(
      matchId,
      done.finally(() => taken.delete(matchId)),
    );
  }

  async function mendQueues(priority: Priority): Promise<void> {
    for (const queue of Object.values(queues)) {
      const wanted = [...holds.values()].flatMap((hold) =>
        hold.priority === priority && hold.duty?.queue === queue.name ? hold.duty.jobs() : [],
      );
      const { length: jobs } = await queue.addMissing(wanted, priority);
      if (jobs > 0) log.info({ queue: queue.name, jobs }, 'added missing jobs');
    }
  }

  async function renewLeases(): Promise<void> {
    const all = [...holds.values()];
    (await leases.renewAll(all)).forEach((isHeld, at) => isHeld || all[at]!.lose());
  }

  const letAllGo = (): void => holds.forEach((hold) => hold.letGo());
  // Redis may have come back without its last writes, so every match is read afresh.
  for (const executor of Object.values(executors)) onReconnect(executor.redis, letAllGo);

  const stopListening = await listen(redis, {
    created: consider,
    answered: (matchId) => holds.get(matchId)?.duty?.heardAnswer?.(),
    stop: (matchId) => holds.get(matchId)?.letGo(),
  });
  repeat(
    SCAN_EVERY_MS,
    stopping,
    async () => (await liveMatchIds(redis)).forEach(consider),
    onError,
  );
  repeat(RENEW_EVERY_MS, stopping, renewLeases, onError);
  for (const priority of ['people', 'bots'] as const)
    repeat(MEND_QUEUES_EVERY_MS, stopping, () => mendQueues(priority), onError);
  repeat(
    CHECK_MEMORY_EVERY_MS,
    stopping,
    async () => (usedShare = await memoryShare(redis)),
    onError,
  );
  repeat(
    Math.min(SWEEP_EVERY_MS, settings.retainMs),
    stopping,
    () => sweepIndex(redis, settings.retainMs),
    onError,
  );
  repeat(SWEEP_EVERY_MS, stopping, () => sweepTickets(redis), onError);

  return {
    async stop() {
      stopListening();
      letAllGo();
      await Promise.all(taken.values());
    },
  };
}
