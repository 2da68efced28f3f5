import type { Faults } from '../bots/bot';
import { isBot } from '../bots/named';
import type { Played, Series } from './shift';

/** 95% of a normal distribution lies within this many standard deviations. */
export const Z_95 = 1.96;

export type Interval = [low: number, high: number];

export interface Score {
  games: number;
  wins: number;
  /** Matches that nobody won. */
  draws: number;
  /** For a user's bot. */
  faults?: Faults;
}

/** The entrants that count as having won a match, and those that forfeited it. */
export interface Verdict {
  winners: number[];
  forfeiters: number[];
}

/** Each entrant's score so far. An entrant in several seats of a match plays it once. */
export class Tally {
  readonly scores: Score[];
  games = 0;
  turns = 0;

  constructor({ strategies }: Series) {
    this.scores = strategies.map((strategy) => ({
      games: 0,
      wins: 0,
      draws: 0,
      ...(isBot(strategy) && { faults: { timeout: 0, crash: 0, illegal: 0 } }),
    }));
  }

  add(played: Played): void {
    const { entrants, end, bots = [] } = played;
    const { winners, forfeiters } = this.verdictOf(played);
    this.games++;
    this.turns += end.turns;
    for (const entrant of new Set(entrants)) {
      const score = this.scores[entrant]!;
      score.games++;
      if (winners.includes(entrant)) score.wins++;
      if (winners.length === 0 && !forfeiters.includes(entrant)) score.draws++;
    }
    for (const { seat, faults } of bots)
      for (const fault of ['timeout', 'crash', 'illegal'] as const)
        this.scores[entrants[seat]!]!.faults![fault] += faults[fault];
  }

  /** How a match counts. A plain tally takes its result as it was recorded. */
  protected verdictOf({ entrants, end }: Played): Verdict {
    return { winners: end.winners.map((seat) => entrants[seat]!), forfeiters: [] };
  }
}

/** The share of its games that an entrant has won, with Wilson's interval, which holds near 0 and 1 too. */
export function winRate({ games, wins }: Score): { rate: number; interval: Interval } {
  const [squared, rate] = [Z_95 ** 2, wins / (games || 1)];
  const middle = (wins + squared / 2) / (games + squared);
  const half = (Z_95 * Math.sqrt(games * rate * (1 - rate) + squared / 4)) / (games + squared);
  return {
    rate: rounded(rate),
    interval: [rounded(Math.max(0, middle - half)), rounded(Math.min(1, middle + half))],
  };
}

export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;
