import { Match, type Entry, type Game, type Header } from '@cairn/engine';

const MAX_BOOKMARKS = 50;
const MIN_BOOKMARK_EVERY = 500;
const KEPT_NEWS = 30;

/** A legal log that can be wound to any entry. Bookmarks keep a step back from costing the whole match. */
export class Tape {
  private readonly bookmarks: Match[];
  private readonly every: number;
  private match: Match;
  private position = 0;
  private news: string[] = [];

  constructor(
    readonly game: Game,
    header: Header,
    readonly entries: readonly Entry[],
  ) {
    this.match = new Match(game.rules, header);
    this.bookmarks = [this.match.copy()];
    this.every = Math.max(MIN_BOOKMARK_EVERY, Math.ceil(entries.length / MAX_BOOKMARKS));
  }

  /** The match after so many entries, and what the last of them told. It holds until the next call. */
  windTo(target: number): { match: Match; news: readonly string[] } {
    const { game, entries, bookmarks, every } = this;
    const mark = Math.min(
      Math.floor(Math.max(0, target - KEPT_NEWS) / every),
      bookmarks.length - 1,
    );
    if (target < this.position || mark * every > this.position)
      [this.match, this.position, this.news] = [bookmarks[mark]!.copy(), mark * every, []];

    const { match } = this;
    while (this.position < target) {
      const events = match.replay(entries[this.position++]!);
      if (target - this.position < KEPT_NEWS)
        this.news = [
          ...this.news,
          ...events.flatMap((event) => game.report.tell(event, match.names) ?? []),
        ].slice(-KEPT_NEWS);
      if (this.position === bookmarks.length * every) bookmarks.push(match.copy());
    }
    return { match, news: this.news };
  }
}
