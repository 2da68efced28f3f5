import { sum, type Seat } from '@cairn/engine';

export const MAX_PICK = 100;

/** By seat: a pick, or null for a seat that has none. */
export type Picks = readonly (number | null)[];

/** A closed round with no names in it. */
export interface Tally {
  round: number;
  /** Null if nobody picked. They are for display: no result depends on them. */
  average: number | null;
  target: number | null;
  winningPicks: number[];
  /** Each number that was picked, in rising order, and by how many. */
  counts: [pick: number, players: number][];
  /** Whether the zero rule made a 0 lose. */
  zeroRuleApplied: boolean;
}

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
