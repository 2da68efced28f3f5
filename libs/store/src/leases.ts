import type { Seat } from '@cairn/engine';
import type { Redis } from './connection';
import Redlock, { ExecutionError, Lock, ResourceLockedError } from 'redlock';
import { keys } from './keys';

export const LEASE_MS = 2000;
export const RENEW_EVERY_MS = 500;

/** What a lease is on: a seat of a match, or refereeing it. */
export interface Post {
  matchId: string;
  seat: Seat | 'referee';
}

/**
 * Redlock leases, known by their random value alone, so any process can renew or release one.
 * A paused holder outlives its lease, so the scripts that write compare that value too.
 */
export class Leases {
  private readonly redlock: Redlock;

  constructor(redis: Redis) {
    // Redlock's retries are unfair, and a lock won after them can be born expired.
    this.redlock = new Redlock([redis], { retryCount: 0 });
  }

  /** The new lease's value, or undefined while somebody else holds the post. */
  async claim(post: Post): Promise<string | undefined> {
    return (await unlessHeld(this.redlock.acquire([keyOf(post)], LEASE_MS)))?.value;
  }

  /** False if the lease has been lost. */
  async renew(post: Post, lease: string): Promise<boolean> {
    return (await unlessHeld(this.lock(post, lease).extend(LEASE_MS))) !== undefined;
  }

  /** Releasing a lease that has been lost does nothing. */
  async release(post: Post, lease: string): Promise<void> {
    await unlessHeld(this.lock(post, lease).release());
  }

  /** Redis, not this process's clock, decides whether the lease still holds. */
  private lock(post: Post, lease: string): Lock {
    return new Lock(this.redlock, [keyOf(post)], lease, [], Infinity);
  }
}

function keyOf({ matchId, seat }: Post): string {
  return seat === 'referee' ? keys.refereeLease(matchId) : keys.seatLease(matchId, seat);
}

/** Redlock reports a lock that is not ours and a failure of Redis alike; only the second is an error. */
async function unlessHeld<Result>(operation: Promise<Result>): Promise<Result | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (!(error instanceof ExecutionError)) throw error;
    const [cause] = (await error.attempts[0])?.votesAgainst.values() ?? [];
    if (cause instanceof ResourceLockedError) return undefined;
    throw cause ?? error;
  }
}
