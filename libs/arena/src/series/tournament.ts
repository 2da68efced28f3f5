import { rate, rating } from 'openskill';
import type { Played, Series } from './shift';
import { rounded, Tally, winRate, Z_95, type Interval, type Score, type Verdict } from './tally';

export interface Standing extends Score {
  entrant: string;
  strategy: string;
  /** The matches that it lost by its faults, whatever their results. */
  forfeits: number;
  winRate: number;
  winInterval: Interval;
  rating: number;
  interval: Interval;
}

/** A bot that forfeits in any of its seats cannot win the match. If that leaves only one entrant, that one wins. */
export function judge({ entrants, end, bots = [] }: Played): Verdict {
  const forfeiters = [
    ...new Set(bots.filter((bot) => bot.hasForfeited).map(({ seat }) => entrants[seat]!)),
  ];
  const others = [...new Set(entrants)].filter((entrant) => !forfeiters.includes(entrant));
  const winners =
    forfeiters.length > 0 && others.length === 1
      ? others
      : others.filter((entrant) => end.winners.some((seat) => entrants[seat] === entrant));
  return { winners, forfeiters };
}

/**
 * Ranks entrants by who beat whom. A match says that its winners beat each of the others, and that
 * everybody else beat those who forfeited it. It says nothing of how the rest compare.
 */
export class Tournament extends Tally {
  private readonly ratings: ReturnType<typeof rating>[];
  private readonly forfeits: number[];

  constructor(
    private readonly series: Series,
    private readonly names: string[],
  ) {
    super(series);
    this.ratings = names.map(() => rating());
    this.forfeits = names.map(() => 0);
  }

  override add(played: Played): void {
    super.add(played);
    const entrants = [...new Set(played.entrants)];
    const { winners, forfeiters } = judge(played);
    for (const entrant of forfeiters) this.forfeits[entrant]!++;
    const rankOf = (entrant: number): number =>
      Number(winners.includes(entrant)) - Number(forfeiters.includes(entrant));
    for (const winner of entrants) {
      for (const loser of entrants.filter((entrant) => rankOf(entrant) < rankOf(winner))) {
        // A bot does not change, so old matches count as much as new ones.
        const [[won], [lost]] = rate([[this.ratings[winner]!], [this.ratings[loser]!]], { tau: 0 });
        [this.ratings[winner], this.ratings[loser]] = [won, lost];
      }
    }
  }

  protected override verdictOf(played: Played): Verdict {
    return judge(played);
  }

  result(): { games: number; turns: number; standings: Standing[] } {
    const standings = this.scores.map((score, at): Standing => {
      const [{ mu, sigma }, won] = [this.ratings[at]!, winRate(score)];
      return {
        entrant: this.names[at]!,
        strategy: this.series.strategies[at]!,
        ...score,
        forfeits: this.forfeits[at]!,
        winRate: won.rate,
        winInterval: won.interval,
        rating: rounded(mu),
        interval: [rounded(mu - Z_95 * sigma), rounded(mu + Z_95 * sigma)],
      };
    });
    return {
      games: this.games,
      turns: this.turns,
      standings: standings.sort((one, other) => other.rating - one.rating),
    };
  }
}
