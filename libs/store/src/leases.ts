import type { Seat } from '@cairn/engine';
import type { Redis } from './connection';
import Redlock, { ExecutionError, Lock, ResourceLockedError } from 'redlock';
import { keys } from './keys';
import renewLua from './lua/renew.lua';
import { Script } from './script';

export const LEASE_MS = 2000;
export const RENEW_EVERY_MS = 500;
const RENEWED_PER_CALL = 1000;

const renewScript = new Script(renewLua);

/** What a lease is on: a seat of a match, or refereeing it. */
export interface LeaseTarget {
  matchId: string;
  seat: Seat | 'referee';
}

/**
 * Redlock leases, known by their random value alone, so any process can renew or release one.
 * A paused holder outlives its lease, so the scripts that write compare that value too.
 */
export class Leases {
  private readonly redlock: Redlock;

  constructor(private readonly redis: Redis) {
    // Redlock's retries are unfair, and a lock won after them can be born expired.
    this.redlock = new Redlock([redis], { retryCount: 0 });
  }

  /** The new lease's value, or undefined while somebody else holds the target. */
  async claim(target: LeaseTarget): Promise<string | undefined> {
    return (await undefinedIfLocked(this.redlock.acquire([keyOf(target)], LEASE_MS)))?.value;
  }

  /** False if the lease has been lost. */
  async renew(target: LeaseTarget, lease: string): Promise<boolean> {
    return (await this.renewAll([{ target, lease }]))[0]!;
  }

  /** A referee may hold thousands, and a call of Redlock for each would take all its time. */
  async renewAll(held: readonly { target: LeaseTarget; lease: string }[]): Promise<boolean[]> {
    const size = this.redis.isCluster ? 1 : RENEWED_PER_CALL;
    const calls = Array.from({ length: Math.ceil(held.length / size) }, (_, call) =>
      held.slice(call * size, (call + 1) * size),
    );
    const answers = await Promise.all(
      calls.map((some) =>
        renewScript.run(
          this.redis,
          some.map(({ target }) => keyOf(target)),
          [LEASE_MS, ...some.map(({ lease }) => lease)],
        ),
      ),
    );
    return answers.flat().map(Boolean);
  }

  /** Releasing a lease that has been lost does nothing. */
  async release(target: LeaseTarget, lease: string): Promise<void> {
    // Redis, not this process's clock, decides whether the lease still holds.
    await undefinedIfLocked(new Lock(this.redlock, [keyOf(target)], lease, [], Infinity).release());
  }
}

function keyOf({ matchId, seat }: LeaseTarget): string {
  return seat === 'referee' ? keys.refereeLease(matchId) : keys.seatLease(matchId, seat);
}

/** Redlock reports a lock that is not ours and a failure of Redis alike; only the second is an error. */
async function undefinedIfLocked<Result>(operation: Promise<Result>): Promise<Result | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (!(error instanceof ExecutionError)) throw error;
    const [cause] = (await error.attempts[0])?.votesAgainst.values() ?? [];
    if (cause instanceof ResourceLockedError) return undefined;
    throw cause ?? error;
  }
}
