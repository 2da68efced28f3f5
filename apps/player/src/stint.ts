import { choose } from '@cairn/engine';
import type { BagClient } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { RENEW_EVERY_MS } from '@cairn/store';
import { randomBytes } from 'node:crypto';
import type { Seated } from './known-matches';

const CLAIM_EVERY_MS = 100;
/** A seat that must wait longer than this looks again, so that its stint still ends on time. */
const LONGEST_WAIT_MS = 500;

export interface StintPlan extends Seated {
  bag: BagClient;
  worker: string;
  /** Whether the stint's time is up. */
  isOver(): boolean;
  onMove(): void;
}

/**
 * Holds a seat and plays it until the stint is over, or is cancelled: that ends it at once, though never
 * between a move and its answer. Resolves to the refusal that cut it short, if any.
 */
export async function playStint(plan: StintPlan): Promise<string | undefined> {
  const { bag, matchId, seat, cancelled } = plan;

  let claim = await bag.request({ type: 'claim', matchId, seat });
  while ('refused' in claim) {
    if (claim.refused !== 'SEAT_TAKEN') return claim.refused;
    await pause(CLAIM_EVERY_MS, cancelled);
    if (cancelled.aborted || plan.isOver()) return undefined;
    claim = await bag.request({ type: 'claim', matchId, seat });
  }

  // Only this heartbeat keeps the lease, so a process that is paused or dead loses the seat.
  const { lease } = claim;
  const renew = (): void => void bag.request({ type: 'renew', matchId, seat, lease });
  const heartbeat = setInterval(renew, RENEW_EVERY_MS);
  try {
    return await playTurns(plan, lease);
  } finally {
    clearInterval(heartbeat);
    await bag.request({ type: 'release', matchId, seat, lease });
  }
}

async function playTurns(plan: StintPlan, lease: string): Promise<string | undefined> {
  const { bag, matchId, seat, worker, rules, strategy, briefing, cancelled } = plan;
  const { game, gameVersion, paceMs, strategyKey, fixedView } = briefing;
  const attempt = randomBytes(8).toString('base64url');
  const look = { type: 'look', matchId, seat, game, gameVersion } as const;

  let reading = await bag.request(look);
  if ('refused' in reading) return reading.refused;
  let memory: unknown = reading.memory ? JSON.parse(reading.memory) : undefined;

  // However slow the pace or the start, a stint that may move does so at least once.
  do {
    const waitMs = reading.waitMs > 0 ? Math.min(reading.waitMs, LONGEST_WAIT_MS) : paceMs;
    if (waitMs > 0) await pause(waitMs, cancelled);
    if (cancelled.aborted) return undefined;

    if (reading.waitMs > 0) {
      reading = await bag.request(look);
    } else {
      const turn: number = reading.turn;
      const view: object = { ...fixedView, ...reading.view };
      const choice = choose(rules, strategy, strategyKey, { seat, turn, view, memory });
      memory = choice.memory;
      reading = await bag.request({
        ...look,
        type: 'move',
        lease,
        attempt,
        worker,
        turn,
        action: choice.action,
        memory: JSON.stringify(memory) ?? '',
      });
      if (!('refused' in reading)) plan.onMove();
    }
    // After any refusal the next stint reads the seat afresh: only the log knows what happened.
    if ('refused' in reading) return reading.refused;
  } while (!plan.isOver());
  return undefined;
}
