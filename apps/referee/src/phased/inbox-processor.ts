import type { Seat } from '@cairn/engine';
import type { Ask, Job } from '@cairn/protocol';
import { appendDecision, readAsks, readInbox, redisRunId, type Decision } from '@cairn/store';
import { Decider } from './decider';
import {
  isBuiltIn,
  replayBacklogPage,
  type MatchDriver,
  type DriverContext,
} from '../match-driver';

/** The last answer that it needs wakes the conductor at once. It looks this often too, since that event can be lost. */
const POLL_EVERY_MS = 1000;
/** A job that is younger than this and not in the queue has most likely just been done. */
const OVERDUE_AFTER_MS = 500;

/** Conducts a phased match: asks the seats, puts their answers to the rules, and appends the moves. */
export class InboxProcessor implements MatchDriver {
  readonly queue = 'asks';
  private readonly matchId: string;
  private decider: Decider | undefined;
  private readonly queuedAtMs = new WeakMap<Ask, number>();
  /** Since the inbox was last read. */
  private newMessages = 0;
  private endSleep: (() => void) | undefined;

  constructor(private readonly held: DriverContext) {
    this.matchId = held.match.header.matchId;
    held.released.addEventListener('abort', () => this.endSleep?.());
  }

  jobs(): Job[] {
    const overdue = (ask: Ask): boolean =>
      performance.now() - (this.queuedAtMs.get(ask) ?? Infinity) > OVERDUE_AFTER_MS;
    return (
      this.decider
        ?.unanswered()
        .filter(overdue)
        .map((ask) => this.jobFor(ask)) ?? []
    );
  }

  onInboxMessage(): void {
    this.newMessages++;
    if (this.shouldWake()) this.endSleep?.();
  }

  async run(): Promise<boolean> {
    const { executor, matchInfo, match, released } = this.held;
    const { redis, slices } = executor;
    for (let more = true; more;) {
      const page = await replayBacklogPage(this.held);
      if (!page || released.aborted) return false;
      more = page.more;
    }
    const { paceMs, moveTimeoutMs, strategies } = matchInfo;
    const builtIn = (seat: Seat): boolean => isBuiltIn(this.held, seat);
    const botsAlone = strategies.length > 0 && strategies.every((_, seat) => builtIn(seat));
    // A referee lets its matches go when it reconnects, so this id leasedMatches for the whole run.
    const timing = botsAlone
      ? undefined
      : { moveTimeoutMs, redisRunId: await redisRunId(redis, this.matchId) };
    const decider = (this.decider = new Decider(
      match,
      { isBuiltIn: builtIn, timing },
      await readAsks(redis, this.matchId),
    ));

    for (let lastId: string | undefined; !match.rules.outcome(match.state);) {
      this.newMessages = 0;
      const inbox = await readInbox(redis, this.matchId, lastId);
      if (!inbox || released.aborted) return false;
      lastId = inbox.messages.at(-1)?.id ?? lastId;

      await slices.next();
      const decision = decider.decide(inbox);
      if (!(await this.write(decision))) return false;
      await this.queueNewAsks(decider, paceMs);
      if (inbox.drained && !match.rules.outcome(match.state))
        await this.sleep(decider.nextDeadlineAtMs() - inbox.nowMs);
    }
    return true;
  }

  /** False if the write is refused. The match in memory is then ahead of the log, and is dropped. */
  private async write(decision: Decision): Promise<boolean> {
    const { entries, asks, processedIds, clock } = decision;
    if (entries.length + asks.size + processedIds.length === 0 && clock === undefined) return true;
    const { context, executor, match, lease } = this.held;
    const { rules, state } = match;
    const position = {
      lease,
      length: match.length - entries.length,
      turns: rules.turns(state),
      frozen: rules.outcome(state) !== undefined,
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
    const { context, priority } = this.held;
    return context.queues.asks.add(
      asks.map((ask) => this.jobFor(ask)),
      { priority, delayMs },
    );
  }

  private jobFor({ seat, turn }: Ask): Job {
    return { matchId: this.matchId, seat, turn };
  }

  private shouldWake(): boolean {
    return this.held.released.aborted || this.newMessages >= (this.decider?.messagesNeeded() ?? 0);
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
