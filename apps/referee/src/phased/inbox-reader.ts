import { messagesInEvents, readInbox, type Inbox, type Redis } from '@cairn/store';

/** A message's timestamp stands for the time now, and starts the next seat's clock. So it must be this fresh. */
const MAX_EVENT_AGE_MS = 100;

/** Gives each of a match's inbox messages once, in order. It takes them from their events if it can, and otherwise reads Redis. */
export class InboxReader {
  private readonly events: string[] = [];
  private lastId = '0-0';
  private nowMs = 0;
  /** The match's time minus `performance.now()`. It is unknown until the first read. */
  private offsetMs = Infinity;

  constructor(
    private readonly redis: Redis,
    private readonly matchId: string,
  ) {}

  /** How many messages have been announced since the last call of `next`. */
  get announced(): number {
    return this.events.length;
  }

  onEvent(event: string): void {
    this.events.push(event);
  }

  /** Returns undefined if the match is found not to be running. */
  async next(): Promise<Inbox | undefined> {
    const inbox = this.fromEvents(this.events.splice(0)) ?? (await this.read());
    this.lastId = inbox?.messages.at(-1)?.id ?? this.lastId;
    this.nowMs = inbox?.nowMs ?? this.nowMs;
    return inbox;
  }

  private fromEvents(events: string[]): Inbox | undefined {
    const messages = messagesInEvents(events, this.lastId);
    const atMs = messages?.at(-1)?.atMs ?? -Infinity;
    if (!messages || performance.now() + this.offsetMs - atMs > MAX_EVENT_AGE_MS) return undefined;
    return { messages, nowMs: Math.max(atMs, this.nowMs), drained: true };
  }

  private async read(): Promise<Inbox | undefined> {
    const inbox = await readInbox(this.redis, this.matchId, this.lastId);
    if (inbox) this.offsetMs = inbox.nowMs - performance.now();
    return inbox;
  }
}
