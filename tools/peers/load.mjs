import { setTimeout as pause } from 'node:timers/promises';
import { randomSlot } from './pebbles.mjs';

/** @typedef {{ movesPerSecond: number, p50Ms?: number, p99Ms?: number }} Figures */

/**
 * A seat at a match. `move` resolves once the server has said that it applied the move.
 * @typedef {{ move: (slot: number) => Promise<unknown> }} Seat
 */

const LAST_ANSWER_MS = 10_000;

/**
 * Has every seat play random moves, one at a time, and counts those answered after the warm-up.
 * @param {Seat[]} seats
 * @param {number} warmUpMs
 * @param {number} measureMs
 * @returns {Promise<Figures>}
 */
export async function measureLoad(seats, warmUpMs, measureMs) {
  const fromMs = performance.now() + warmUpMs;
  const untilMs = fromMs + measureMs;
  const waitsMs = [];

  const playing = seats.map(async (seat) => {
    let sentAtMs = performance.now();
    while (sentAtMs < untilMs) {
      await seat.move(randomSlot());
      const answeredAtMs = performance.now();
      if (answeredAtMs >= fromMs && answeredAtMs < untilMs) waitsMs.push(answeredAtMs - sentAtMs);
      sentAtMs = answeredAtMs;
    }
  });
  // Every seat's last answer is awaited, or a lost move would only look like a lower rate.
  const overdue = pause(warmUpMs + measureMs + LAST_ANSWER_MS, null, { ref: false }).then(() => {
    throw new Error('The server left a move unanswered.');
  });
  await Promise.race([Promise.all(playing), overdue]);
  if (waitsMs.length === 0) throw new Error('No move was answered in the measured time.');

  const sorted = Float64Array.from(waitsMs).sort();
  return {
    movesPerSecond: Math.round((sorted.length / measureMs) * 1000),
    p50Ms: percentile(sorted, 50),
    p99Ms: percentile(sorted, 99),
  };
}

/**
 * Returns a percentile by the nearest-rank method, to two decimal places.
 * @param {Float64Array} sorted
 * @param {number} percent
 * @returns {number}
 */
function percentile(sorted, percent) {
  return Math.round(sorted[Math.ceil((sorted.length * percent) / 100) - 1] * 100) / 100;
}
