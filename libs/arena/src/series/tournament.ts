import { rate, rating } from 'openskill';
import type { Played, Series } from './shift';
import { rounded, Tally, winRate, Z_95, type Interval, type Score } from './tally';

export interface Standing extends Score {
  entrant: string;
  strategy: string;
  winRate: number;
  winInterval: Interval;
  rating: number;
  interval: Interval;
}

/** Ranks entrants by who beat whom. A match says that its winners beat each of the others, and nothing of how those compare. */
export class Tournament extends Tally {
  private readonly ratings: ReturnType<typeof rating>[];

  constructor(
    private readonly series: Series,
    private readonly names: string[],
  ) {
    super(series);
    this.ratings = names.map(() => rating());
  }

  override add(played: Played): void {
    super.add(played);
    const entrants = [...new Set(played.entrants)];
    const winners = played.end.winners.map((seat) => played.entrants[seat]);
    for (const winner of entrants.filter((entrant) => winners.includes(entrant))) {
      for (const loser of entrants.filter((entrant) => !winners.includes(entrant))) {
        // A bot does not change, so old matches count as much as new ones.
        const [[won], [lost]] = rate([[this.ratings[winner]!], [this.ratings[loser]!]], { tau: 0 });
        [this.ratings[winner], this.ratings[loser]] = [won, lost];
      }
    }
  }

  result(): { games: number; turns: number; standings: Standing[] } {
    const standings = this.scores.map((score, at): Standing => {
      const [{ mu, sigma }, won] = [this.ratings[at]!, winRate(score)];
      return {
        entrant: this.names[at]!,
        strategy: this.series.strategies[at]!,
        ...score,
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
