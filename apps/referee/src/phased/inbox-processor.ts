import type { Seat } from '@cairn/engine';
import { runRules } from '@cairn/loader';
import type { Ask, Job } from '@cairn/protocol';
import { checkpointOf, compareCheckpoint } from '@cairn/service';
import {
  appendDecision,
  readAsks,
  readCheckpoint,
  readInbox,
  redisRunId,
  type Decision,
} from '@cairn/store';
import { Decider } from './decider';
import { isBuiltIn, replayBacklogPage, type MatchDriver, type LoadedMatch } from '../match-driver';

/** An event wakes the processor when a message arrives. It also polls, because events can be lost. */
const POLL_EVERY_MS = 1000;
/** A younger job that is missing from the queue has probably just been done, so it is not added again. */
const OVERDUE_AFTER_MS = 500;

/**
 * Drives a phased match: reads the inbox, passes it to the `Decider`, and appends the decision to
 * the log.
 */
export class InboxProcessor implements MatchDriver {
  readonly queue = 'asks';
  private readonly matchId: string;
  private decider: Decider | undefined;
  private readonly queuedAtMs = new WeakMap<Ask, number>();
  /** How many messages have arrived since the inbox was last read. */
  private newMessages = 0;
  private endSleep: (() => void) | undefined;

  constructor(private readonly loaded: LoadedMatch) {
    this.matchId = loaded.match.header.matchId;
    loaded.released.addEventListener('abort', () => this.endSleep?.());
  }

  jobs(): Job[] {
    const overdue = (ask: Ask): boolean =>
      performance.now() - (this.queuedAtMs.get(ask) ?? Infinity) > OVERDUE_AFTER_MS;
    const asks = this.decider?.unanswered() ?? [];
    return asks.filter(overdue).map((ask) => this.jobFor(ask));
  }

  onInboxMessage(): void {
    this.newMessages++;
    if (this.shouldWake()) this.endSleep?.();
  }

  async run(): Promise<boolean> {
    const { executor, matchInfo, match, released } = this.loaded;
    const { redis, slices } = executor;
    for (let more = true; more;) {
      const page = await replayBacklogPage(this.loaded);
      if (!page || released.aborted) return false;
      more = page.more;
    }
    if (match.game.codeHash) compareCheckpoint(match, await readCheckpoint(redis, this.matchId));
    const { paceMs, moveTimeoutMs, strategies } = matchInfo;
    const builtIn = (seat: Seat): boolean => isBuiltIn(this.loaded, seat);
    const botsAlone = strategies.length > 0 && strategies.every((_, seat) => builtIn(seat));
    // A referee releases its matches when it reconnects, so the run id cannot change during this
    // run.
    const timing = botsAlone
      ? undefined
      : { moveTimeoutMs, redisRunId: await redisRunId(redis, this.matchId) };
    const decider = (this.decider = new Decider(
      match,
      { isBuiltIn: builtIn, timing },
      await readAsks(redis, this.matchId),
    ));

    for (let lastId: string | undefined; !decider.isOver;) {
      this.newMessages = 0;
      const inbox = await readInbox(redis, this.matchId, lastId);
      if (!inbox || released.aborted) return false;
      lastId = inbox.messages.at(-1)?.id ?? lastId;

      await slices.next();
      const decision = runRules(match.game, () => ({
        ...decider.decide(inbox),
        checkpoint: checkpointOf(match),
        turns: match.turns,
      }));
      if (!(await this.write(decision, decider.isOver))) return false;
      await this.queueNewAsks(decider, paceMs);
      if (inbox.drained && !decider.isOver && !decider.hasMoreToPlay)
        await this.sleep(decider.nextDeadlineAtMs() - inbox.nowMs);
    }
    return true;
  }

  /**
   * Returns false if Redis refuses the write. The match in memory is then ahead of the log, and is
   * dropped.
   */
  private async write(decision: Decision & { turns: number }, frozen: boolean): Promise<boolean> {
    const { entries, asks, processedIds, clock, turns } = decision;
    if (entries.length + asks.size + processedIds.length === 0 && clock === undefined) return true;
    const { context, executor, match, lease } = this.loaded;
    const position = {
      lease,
      length: match.length - entries.length,
      turns,
      frozen,
    };

    const answer = await appendDecision(executor.redis, this.matchId, position, decision);
    if (answer === 'APPENDED') {
      context.metrics.turns += entries.length;
      return true;
    }
    context.metrics.refused(answer);
    context.log.warn({ matchId: this.matchId, refused: answer }, 'append refused');
    return false;
  }

  private queueNewAsks(decider: Decider, paceMs: number): Promise<void> {
    const asks = decider.unanswered().filter((ask) => !this.queuedAtMs.has(ask));
    // Seats that move together pause once, even if they are asked in several groups.
    const delayMs = decider.hasBufferedAnswers() ? 0 : paceMs;
    for (const ask of asks) this.queuedAtMs.set(ask, performance.now() + delayMs);
    const { context, priority } = this.loaded;
    const jobs = asks.map((ask) => this.jobFor(ask));
    return context.queues.asks.add(jobs, { priority, delayMs });
  }

  private jobFor({ seat, turn }: Ask): Job {
    return { matchId: this.matchId, seat, turn };
  }

  private shouldWake(): boolean {
    return (
      this.loaded.released.aborted || this.newMessages >= (this.decider?.messagesNeeded() ?? 0)
    );
  }

  private async sleep(untilDeadlineMs: number): Promise<void> {
    if (this.shouldWake()) return;
    let timer;
    await new Promise<void>((resolve) => {
      this.endSleep = resolve;
      timer = setTimeout(resolve, Math.min(untilDeadlineMs, POLL_EVERY_MS));
    });
    clearTimeout(timer);
  }
}
