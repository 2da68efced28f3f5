import { choose } from '@cairn/engine';
import { type BagClient } from '@cairn/client';
import { ENDS_ATTEMPT, type SeatStatus, type Refused } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { RENEW_EVERY_MS } from '@cairn/store';
import { randomBytes } from 'node:crypto';
import type { SeatJob } from './match-cache';

const LONGEST_STINT_MS = 30_000;
const CLAIM_EVERY_MS = 100;
/** For a seat that moves too seldom to renew its lease that way. */
const HEARTBEAT_MS = 1.5 * RENEW_EVERY_MS;
/** A seat that must wait longer than this looks again, so that its stint still ends on time. */
const LONGEST_WAIT_MS = 500;

/**
 * How long a stint lasts in a process that plays so many seats, and less when others wait for a worker. Ending one
 * costs as much as twenty turns, so a process ends only some tens a second, unless their seats are idle.
 */
export function stintMs(seats: number, isCrowded: boolean, isIdle: boolean): number {
  const [leastMs, msPerSeat] = isCrowded ? [400, isIdle ? 0 : 10] : [2000, 50];
  return Math.min(Math.max(leastMs, seats * msPerSeat), LONGEST_STINT_MS);
}

export interface StintPlan extends SeatJob {
  bag: BagClient;
  worker: string;
  /** Whether the stint's time is up. An idle seat is one that may not move yet. */
  isOver(isIdle: boolean): boolean;
  /** The turns from the first up to the second have been answered. */
  onMoves(from: number, to: number, tookMs: number): void;
}

/**
 * Holds a seat and plays it until the stint is over, or is cancelled: that ends it at once, though never
 * between a move and its answer. Resolves to what cut it short, if anything: a refusal, or `SEAT_DONE`.
 */
export async function playStint(plan: StintPlan): Promise<string | undefined> {
  const { bag, matchId, seat, cancelled } = plan;

  let claim = await bag.request({ type: 'claim', matchId, seat });
  while ('refused' in claim) {
    if (claim.refused !== 'SEAT_TAKEN') return claim.refused;
    await pause(CLAIM_EVERY_MS, cancelled);
    if (cancelled.aborted || plan.isOver(true)) return undefined;
    claim = await bag.request({ type: 'claim', matchId, seat });
  }

  // Only moves and this heartbeat keep the lease, so a process that is paused or dead loses the seat.
  const { lease } = claim;
  const renew = (): void => void bag.request({ type: 'renew', matchId, seat, lease });
  const heartbeat = setInterval(renew, HEARTBEAT_MS);
  try {
    return await playTurns(plan, lease, () => heartbeat.refresh());
  } finally {
    clearInterval(heartbeat);
    await bag.request({ type: 'release', matchId, seat, lease });
  }
}

async function playTurns(
  plan: StintPlan,
  lease: string,
  onRenewed: () => void,
): Promise<string | undefined> {
  const { bag, matchId, seat, worker, rules, strategy, matchInfo, cancelled } = plan;
  const { game, gameVersion, paceMs, strategyKey, fixedView } = matchInfo;
  const attempt = randomBytes(8).toString('base64url');
  let renewedAtMs = performance.now();
  const look = (): Promise<SeatStatus | Refused> =>
    bag.request({ type: 'look', matchId, seat, game, gameVersion });

  async function move({ turn, view, memory: stored }: SeatStatus): Promise<SeatStatus | Refused> {
    const prompt = {
      seat,
      turn,
      view: Object.assign(view, fixedView),
      memory: stored ? JSON.parse(stored) : undefined,
    };
    const choice = choose(rules, strategy, strategyKey, prompt);
    const [action, memory] = [choice.action, JSON.stringify(choice.memory) ?? ''];
    const sentAtMs = performance.now();
    const renews = sentAtMs - renewedAtMs > RENEW_EVERY_MS || undefined;
    const answer = await bag.request({
      type: 'move',
      renews,
      matchId,
      seat,
      game,
      gameVersion,
      lease,
      attempt,
      worker,
      turn,
      action,
      memory,
    });
    // The rules refuse a move that another seat's has overtaken.
    if ('refused' in answer) return ENDS_ATTEMPT.has(answer.refused) ? answer : look();
    plan.onMoves(turn, answer.turn, performance.now() - sentAtMs);
    if (renews) {
      renewedAtMs = sentAtMs;
      onRenewed();
    }
    answer.memory = memory;
    return answer;
  }

  // However slow the pace or the start, a stint that may move does so at least once.
  for (let status = await look(), first = true; ; first = false) {
    // The next stint will read the seat afresh: only the log knows what happened.
    if ('refused' in status) return status.refused;
    if (status.waitMs === null) return 'SEAT_DONE';
    if (!first && plan.isOver(status.waitMs > 0)) return undefined;

    const waitMs = status.waitMs > 0 ? Math.min(status.waitMs, LONGEST_WAIT_MS) : paceMs;
    if (waitMs > 0) await pause(waitMs, cancelled);
    if (cancelled.aborted) return undefined;
    status = await (status.waitMs > 0 ? look() : move(status));
  }
}
