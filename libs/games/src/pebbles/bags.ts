import { sum, type RandomSource } from '@cairn/engine';
import * as z from 'zod';

export const BLACK_BAGS = ['X', 'Y', 'Z'] as const;
export const WHITE_BAGS = ['A', 'B', 'C'] as const;
export const HAND_SIZE = 10;
export const WINNING_WEIGHT = 100;

/**
 * A black bag and its white partner in one list: the first `black` pebbles are in the black bag and
 * the rest in the white. A draw, a discard and a refill then cost the same at any size.
 */
export interface Pair {
  pebbles: number[];
  black: number;
}

/** How many pebbles there are of each weight. */
export type Tally = Record<number, number>;

export function tally(pebbles: readonly number[]): Tally {
  const counts: Tally = {};
  for (const weight of pebbles) counts[weight] = (counts[weight] ?? 0) + 1;
  return counts;
}

/** What a player is told about a bag. A heavy pebble cannot be in a winning hand, so heavy pebbles are only counted. */
export const censusSchema = z.strictObject({
  light: z.record(z.int(), z.int()).describe('How many pebbles there are of each weight up to 100'),
  heavy: z.int().describe('How many are heavier'),
});
export type Census = z.infer<typeof censusSchema>;

export function census(pebbles: readonly number[]): Census {
  // Every service counts each bag when it opens a match, and a bag can have millions of pebbles.
  const counts = new Uint32Array(WINNING_WEIGHT + 2);
  for (let at = 0; at < pebbles.length; at++) counts[Math.min(pebbles[at]!, WINNING_WEIGHT + 1)]!++;
  const light = [...counts.subarray(0, -1).entries()].filter(([, count]) => count > 0);
  return { light: Object.fromEntries(light), heavy: counts.at(-1)! };
}

// `toSpliced` and spreading would take a third of a turn's time.
export function withoutPebble(hand: readonly number[], at: number): number[] {
  const kept = new Array<number>(hand.length - 1);
  for (let to = 0; to < kept.length; to++) kept[to] = hand[to < at ? to : to + 1]!;
  return kept;
}

export function withPebble(kept: readonly number[], weight: number): number[] {
  const hand = new Array<number>(kept.length + 1);
  for (let at = 0; at < kept.length; at++) hand[at] = kept[at]!;
  hand[kept.length] = weight;
  return hand;
}

export function isWinning(hand: readonly number[]): boolean {
  return hand.length === HAND_SIZE && sum(hand) === WINNING_WEIGHT;
}

/** Takes a pebble from the black bag, each with equal chance. */
export function draw(pair: Pair, random: RandomSource): number {
  const { pebbles } = pair;
  const at = random.below(pair.black--);
  const weight = pebbles[at]!;
  // The last black pebble fills the gap, and the last white one fills the gap that it leaves.
  pebbles[at] = pebbles[pair.black]!;
  pebbles[pair.black] = pebbles[pebbles.length - 1]!;
  pebbles.pop();
  return weight;
}

/** Empties the white bag into the black one if that is empty, and says whether it did. */
export function refill(pair: Pair): boolean {
  if (pair.black > 0 || pair.pebbles.length === 0) return false;
  pair.black = pair.pebbles.length;
  return true;
}

/** Whether some ten of the pebbles weigh 100. */
export function isWinnable(bags: readonly (readonly number[])[]): boolean {
  // sums[n] holds every total up to 100 that n of the pebbles seen so far can make.
  const sums = Array.from({ length: HAND_SIZE + 1 }, (_, n) => new Set(n === 0 ? [0] : []));
  for (const [key, copies] of bags.flatMap((bag) => Object.entries(census(bag).light))) {
    const weight = Number(key);
    for (let copy = 0; copy < Math.min(copies, HAND_SIZE); copy++) {
      for (let n = HAND_SIZE; n > 0; n--) {
        for (const total of sums[n - 1]!) {
          if (total + weight <= WINNING_WEIGHT) sums[n]!.add(total + weight);
        }
      }
    }
  }
  return sums[HAND_SIZE]!.has(WINNING_WEIGHT);
}
