import { rate, rating } from 'openskill';
import type { PlayedMatch, Series } from './batch';
import type { Standing, Totals, TournamentResult } from './results';
import { rounded, Tally, winRate, Z_95, type Verdict } from './tally';

/** A bot that forfeits in any of its seats cannot win the match. If that leaves only one entrant, that one wins. */
export function applyForfeits({ entrants, end, bots = [] }: PlayedMatch): Verdict {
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
 * Rates entrants from pairwise results. In each match, the winners beat everybody else, and
 * everybody else beats those who forfeited. The remaining entrants are not compared with each
 * other.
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

  override add(played: PlayedMatch): void {
    super.add(played);
    const entrants = [...new Set(played.entrants)];
    const { winners, forfeiters } = applyForfeits(played);
    for (const entrant of forfeiters) this.forfeits[entrant]!++;
    const rankOf = (entrant: number): number =>
      Number(winners.includes(entrant)) - Number(forfeiters.includes(entrant));
    for (const winner of entrants) {
      for (const loser of entrants.filter((entrant) => rankOf(entrant) < rankOf(winner))) {
        // Bots do not improve over time, so `tau: 0` gives old matches the same weight as new ones.
        const [[won], [lost]] = rate([[this.ratings[winner]!], [this.ratings[loser]!]], { tau: 0 });
        [this.ratings[winner], this.ratings[loser]] = [won, lost];
      }
    }
  }

  protected override verdictOf(played: PlayedMatch): Verdict {
    return applyForfeits(played);
  }

  result(): Totals<TournamentResult> {
    const standings = this.stats.map((stats, at): Standing => {
      const [{ mu, sigma }, won] = [this.ratings[at]!, winRate(stats)];
      return {
        entrant: this.names[at]!,
        strategy: this.series.strategies[at]!,
        ...stats,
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
