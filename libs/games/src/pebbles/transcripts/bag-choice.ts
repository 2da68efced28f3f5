import { counted } from '@cairn/engine';
import { BLACK_BAGS } from '../bags';
import { pairOf } from './bag-names';
import type { Complain } from './player';

/** A file is in breach only if a fair choice of bags would produce it with less than this probability. */
const LEAST_CHANCE = 1e-9;

/** The sets of bags that a faulty program might use exclusively: any one pair, or any two. */
const SUBSETS = [[0], [1], [2], [0, 1], [0, 2], [1, 2]];

/** Notices when a player draws from only one or two bags for longer than chance can explain. */
export class BagChoice {
  private draws = 0;
  /** What the file calls each pair's black bag. */
  private readonly names = new Map<number, string>();
  private readonly runs = SUBSETS.map((pairs) => ({ pairs, length: 0, longest: 0, endLine: 0 }));

  add(bag: string, line: number): void {
    const pair = pairOf(bag);
    this.names.set(pair, bag);
    this.draws++;
    for (const run of this.runs) {
      run.length = run.pairs.includes(pair) ? run.length + 1 : 0;
      if (run.length > run.longest) [run.longest, run.endLine] = [run.length, line];
    }
  }

  finish(complain: Complain): void {
    // A run could have begun at any draw, and with any of the subsets.
    const starts = this.draws * SUBSETS.length;
    const run = this.runs.find(
      ({ pairs, longest }) =>
        longest > 0 && starts * (pairs.length / BLACK_BAGS.length) ** longest < LEAST_CHANCE,
    );
    if (!run) return;
    const bags = run.pairs.map((pair) => this.names.get(pair)).join(' or ');
    const message = `${counted(run.longest, 'draw')} in a row are from ${bags}, so the bag is not chosen at random`;
    complain(run.endLine, 'RANDOM_BAG', message);
  }
}
