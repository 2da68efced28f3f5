import { frameOf, plainEnding, STORY_LINES, type End, type Entry, type Match } from '@cairn/engine';
import { runRules } from '@cairn/loader';
import { GatewayError, type ReplayFrame } from '@cairn/protocol';
import { isMatchError, publicReason, setUpMatch } from '@cairn/service';
import { readEnd, readLog, readLogLength } from '@cairn/store';
import type { LoadedHeader } from '../feeds/match-loader';
import { LIMITS } from '../limits';
import type { Operations } from './context';
import { loadForAnswer, requireExportable } from './matches';

/** The time limit on a user's rules is costly to set, so entries are replayed under one for this long. */
const REPLAY_FOR_MS = 5;

export const frameOperations: Operations<'frames'> = {
  async frames(context, { matchId, from, count }, caller) {
    await requireExportable(context, matchId, caller);
    const loaded = await loadForAnswer(context, matchId, caller);
    const { redis, slices } = loaded.executor;
    const length = await readLogLength(redis, matchId);
    if (from > length) {
      const problem = `must be at most ${length}, the length of the log`;
      const detail = { field: 'from', problem, maximum: length };
      throw new GatewayError('BAD_REQUEST', `from ${problem}`, detail);
    }

    const replay = new Replay(
      loaded,
      await setUpMatch(loaded.executor, loaded.game, loaded.header),
    );
    const frames: ReplayFrame[] = [];
    let earlierStory: string[] = [];
    let seq = from;
    try {
      earlierStory = await replay.advanceTo(from - 1);
      for (
        let size = 0;
        seq <= length && frames.length < count && size < LIMITS.framesLength;
        seq++
      ) {
        const story = await replay.advanceTo(seq);
        await slices.next();
        // The text is also a copy, which later moves cannot change.
        const json = JSON.stringify({ seq, story, ...replay.frame() });
        size += json.length;
        frames.push(JSON.parse(json));
      }
    } catch (error) {
      if (!isMatchError(error)) throw error;
      const { names, length: replayed } = replay.match;
      const end = seq === length ? await readEnd(redis, matchId) : undefined;
      const problem = publicReason(loaded.game, error, replayed + 1);
      frames.push({
        seq,
        story: [],
        names: [...names],
        problem,
        end: end && plainEnding(end, names),
      });
    }
    return { length, earlierStory, frames };
  },
};

/** Replays a match's log from its start, in time slices. */
class Replay {
  private seq = 0;
  /** The entries that have been read and not yet replayed, with the next one last. */
  private unplayed: Entry[] = [];
  /** The result of a failed match. It is not replayed, because no rule gives it. */
  private failure: End | undefined;

  constructor(
    private readonly loaded: LoadedHeader,
    readonly match: Match,
  ) {}

  /** Replays up to `target` entries, and returns the last lines that they add to the story. */
  async advanceTo(target: number): Promise<string[]> {
    const { game, executor } = this.loaded;
    const story: string[] = [];
    while (this.seq < target) {
      if (this.unplayed.length === 0) await this.readPage();
      await executor.slices.next();
      const untilMs = performance.now() + REPLAY_FOR_MS;
      runRules(game, () => {
        do story.push(...this.step(target - this.seq <= STORY_LINES));
        while (this.seq < target && this.unplayed.length > 0 && performance.now() < untilMs);
      });
    }
    return story.slice(-STORY_LINES);
  }

  frame(): object {
    const { match, failure } = this;
    const frame = runRules(match.game, () => frameOf(match));
    return failure ? { ...frame, end: plainEnding(failure, match.names) } : frame;
  }

  private step(isTold: boolean): string[] {
    const { match } = this;
    const entry = this.unplayed.pop()!;
    this.seq++;
    if (entry.kind === 'end' && entry.status === 'failed') this.failure = entry;
    const events = this.failure ? [] : match.replay(entry);
    return isTold ? events.flatMap((event) => match.game.text.tell(event, match.names) ?? []) : [];
  }

  private async readPage(): Promise<void> {
    const { header, executor } = this.loaded;
    const page = await executor.limitReads(() => readLog(executor.redis, header.matchId, this.seq));
    if (page.entries.length === 0)
      throw new GatewayError('NO_SUCH_MATCH', `${header.matchId} has just been removed`);
    this.unplayed = page.entries.reverse();
  }
}
