import { sum, type Seat } from '@cairn/engine';
import * as z from 'zod';

export const MAX_PICK = 100;
const MAX_DECIMALS = 10;

/** By seat: a pick, or null for a seat that has none. */
export type Picks = readonly (number | null)[];

export const tallySchema = z.strictObject({
  round: z.int(),
  average: z.number().nullable().describe('Null if nobody picked'),
  target: z.number().nullable().describe('For display: the winners are found in whole numbers'),
  winningPicks: z.array(z.int()),
  counts: z
    .array(z.tuple([z.int(), z.int()]))
    .describe('Each number that was picked, in rising order, and by how many'),
  zeroRuleApplied: z.boolean().describe('Whether the zero rule made a 0 lose'),
});
/** A closed round with no names in it. */
export type Tally = z.infer<typeof tallySchema>;

/** Scores one round exactly: the winners are found in whole numbers, even if picks have decimals. */
export function tallyRound(round: number, picks: Picks, zeroRule: boolean): Tally {
  const made = picks.filter((pick) => pick !== null).sort((one, other) => one - other);
  const total = sum(made);
  const counts = new Map<number, number>();
  for (const pick of made) counts.set(pick, (counts.get(pick) ?? 0) + 1);

  const zeroRuleApplied = zeroRule && counts.has(0) && total > 0;
  const rivals = [...counts.keys()].filter((pick) => pick > 0 || !zeroRuleApplied);
  const units = inWholeUnits([...counts.keys()]);
  const totalUnits = made.reduce((all, pick) => all + units.get(pick)!, 0n);
  const distances = rivals.map((pick) => {
    const difference = BigInt(3 * made.length) * units.get(pick)! - 2n * totalUnits;
    return difference < 0n ? -difference : difference;
  });
  const least = distances.reduce((one, other) => (other < one ? other : one), distances[0] ?? 0n);
  return {
    round,
    average: made.length > 0 ? total / made.length : null,
    target: made.length > 0 ? (2 * total) / (3 * made.length) : null,
    winningPicks: rivals.filter((_, at) => distances[at] === least),
    counts: [...counts],
    zeroRuleApplied,
  };
}

/** Counts each pick in the smallest decimal place that any of them has: 1.5 and 0.25 give 150 and 25. */
function inWholeUnits(picks: number[]): Map<number, bigint> {
  if (picks.every(Number.isInteger)) return new Map(picks.map((pick) => [pick, BigInt(pick)]));
  const decimals = picks.map((pick) => {
    const [mantissa = '', exponent] = pick.toExponential().split('e');
    const digits = mantissa.replace('.', '');
    return { pick, digits: BigInt(digits), places: digits.length - 1 - Number(exponent) };
  });
  const most = Math.max(...decimals.map(({ places }) => places));
  return new Map(
    decimals.map(({ pick, digits, places }) => [pick, digits * 10n ** BigInt(most - places)]),
  );
}

/**
 * The target, with two decimals or as many more as it takes to show who won. A target of 26.498
 * must not be shown as 26.50 if 26 beat 27.
 */
export function formatTarget({ target, counts, winningPicks, zeroRuleApplied }: Tally): string {
  if (target === null) return '';
  const losers = counts
    .map(([pick]) => pick)
    .filter((pick) => !winningPicks.includes(pick) && (pick > 0 || !zeroRuleApplied));
  for (let decimals = 2; ; decimals++) {
    const text = target.toFixed(decimals);
    const distance = (pick: number): number =>
      Math.round(Math.abs(pick - Number(text)) * 10 ** MAX_DECIMALS);
    const least = distance(winningPicks[0]!);
    if (decimals === MAX_DECIMALS || losers.every((pick) => distance(pick) > least)) return text;
  }
}

export function winnersOf({ winningPicks }: Tally, picks: Picks): Seat[] {
  return [...picks.keys()].filter((seat) => winningPicks.includes(picks[seat] ?? -1));
}
