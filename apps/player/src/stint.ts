import { choose } from '@cairn/engine';
import { ENDS_ATTEMPT, type BagClient, type Reading, type Refused } from '@cairn/protocol';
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
  /** The turns from the first up to the second have been answered. */
  onMoves(from: number, to: number): void;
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
  const look = (): Promise<Reading | Refused> =>
    bag.request({ type: 'look', matchId, seat, game, gameVersion });

  async function move({ turn, view, memory: stored }: Reading): Promise<Reading | Refused> {
    const prompt = {
      seat,
      turn,
      view: { ...fixedView, ...view },
      memory: stored ? JSON.parse(stored) : undefined,
    };
    const choice = choose(rules, strategy, strategyKey, prompt);
    const [action, memory] = [choice.action, JSON.stringify(choice.memory) ?? ''];
    const answer = await bag.request({
      type: 'move',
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
    plan.onMoves(turn, answer.turn);
    answer.memory = memory;
    return answer;
  }

  // However slow the pace or the start, a stint that may move does so at least once.
  for (let reading = await look(), first = true; ; first = false) {
    // The next stint will read the seat afresh: only the log knows what happened.
    if ('refused' in reading) return reading.refused;
    if (reading.waitMs === null) return 'SEAT_DONE';
    if (!first && plan.isOver()) return undefined;

    const waitMs = reading.waitMs > 0 ? Math.min(reading.waitMs, LONGEST_WAIT_MS) : paceMs;
    if (waitMs > 0) await pause(waitMs, cancelled);
    if (cancelled.aborted) return undefined;
    reading = await (reading.waitMs > 0 ? look() : move(reading));
  }
}
