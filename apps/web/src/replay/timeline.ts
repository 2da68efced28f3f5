import { Match, STORY_LINES, type Entry, type Game, type Header } from '@cairn/engine';

const MAX_SNAPSHOTS = 50;
const MIN_SNAPSHOT_EVERY = 500;

/** Seeks to any entry of a legal log. It keeps snapshots, so that a step back need not replay the whole match. */
export class Timeline {
  private readonly snapshots: Match[];
  private readonly every: number;
  private match: Match;
  private position = 0;
  private news: string[] = [];

  constructor(
    readonly game: Game,
    header: Header,
    readonly entries: readonly Entry[],
  ) {
    this.match = new Match(game, header);
    this.snapshots = [this.match.copy()];
    this.every = Math.max(MIN_SNAPSHOT_EVERY, Math.ceil(entries.length / MAX_SNAPSHOTS));
  }

  /** Returns the match after `target` entries, and the last lines of its story. The result is valid until the next call. */
  seek(target: number): { match: Match; news: readonly string[] } {
    const { game, entries, snapshots, every } = this;
    const mark = Math.min(
      Math.floor(Math.max(0, target - STORY_LINES) / every),
      snapshots.length - 1,
    );
    if (target < this.position || mark * every > this.position)
      [this.match, this.position, this.news] = [snapshots[mark]!.copy(), mark * every, []];

    const { match } = this;
    while (this.position < target) {
      const events = match.replay(entries[this.position++]!);
      if (target - this.position < STORY_LINES)
        this.news = [
          ...this.news,
          ...events.flatMap((event) => game.text.tell(event, match.names) ?? []),
        ].slice(-STORY_LINES);
      if (this.position === snapshots.length * every) snapshots.push(match.copy());
    }
    return { match, news: this.news };
  }
}
