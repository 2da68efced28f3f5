import { sum, type Seat } from '@cairn/engine';
import * as z from 'zod';

export const MAX_PICK = 100;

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

/** Scores one round, in whole numbers. */
export function tallyRound(round: number, picks: Picks, zeroRule: boolean): Tally {
  const made = picks.filter((pick) => pick !== null).sort((one, other) => one - other);
  const total = sum(made);
  const counts = new Map<number, number>();
  for (const pick of made) counts.set(pick, (counts.get(pick) ?? 0) + 1);

  const zeroRuleApplied = zeroRule && counts.has(0) && total > 0;
  const rivals = [...counts.keys()].filter((pick) => pick > 0 || !zeroRuleApplied);
  const distance = (pick: number): number => Math.abs(3 * made.length * pick - 2 * total);
  const least = Math.min(...rivals.map(distance));
  return {
    round,
    average: made.length > 0 ? total / made.length : null,
    target: made.length > 0 ? (2 * total) / (3 * made.length) : null,
    winningPicks: rivals.filter((pick) => distance(pick) === least),
    counts: [...counts],
    zeroRuleApplied,
  };
}

export function winnersOf({ winningPicks }: Tally, picks: Picks): Seat[] {
  return [...picks.keys()].filter((seat) => winningPicks.includes(picks[seat] ?? -1));
}
