import { BreachError, type Entry, type Header, type Match, type Seat } from '@cairn/engine';
import type { MatchSummary, Status } from '@cairn/protocol';
import { pause } from '@cairn/service';
import type { Chair } from '../bots/chair';
import type { Booking } from '../play/venue';
import type { Steps } from '../recording';

const ASK_AFTER_IDLE_MS = 2000;

/** Running services, reached through their Redis or through a gateway. */
export interface Deployment {
  /** For messages. */
  name: string;
  readEveryMs: number;
  /** `trouble` is given if it can take no writes. */
  status(): Promise<Status & { trouble?: string }>;
  matches(): Promise<MatchSummary[]>;
  match(matchId: string): Promise<(MatchSummary & { workers: number }) | undefined>;
  header(matchId: string): Promise<Header>;
  /** The entries after the first `length`. It waits out an outage. */
  log(matchId: string, length: number): Promise<{ entries: Entry[]; more: boolean }>;
  /** The header of a match that is to be played. A gateway has then begun it; Redis begins it at `begin`. */
  book(booking: Booking): Promise<Header>;
  begin(booking: Booking): Promise<void>;
  /** A seat of the match that was booked, for a user's bot. `match` follows its log until `over`. */
  chair(booking: Booking, match: Match, seat: Seat, over: AbortSignal): Chair;
  /** False if the match had ended. */
  stop(matchId: string): Promise<boolean>;
  close(): void;
}

/** Reads a match's log from its start as it grows, and replays it into `match`. */
export async function* followLog(deployment: Deployment, match: Match): Steps {
  const { matchId } = match.header;
  let legal = true;

  // The referee will fail a match whose log breaks the rules. Its record is still worth having.
  function replay(entry: Entry): unknown[] {
    try {
      return legal ? match.replay(entry) : [];
    } catch (error) {
      if (!(error instanceof BreachError)) throw error;
      legal = false;
      return [];
    }
  }

  const wentBack = (): Error =>
    new Error(
      `Redis has lost moves that this command had read, as in a restore or a failover. The files here are not whole; cairn export ${matchId} writes the match as Redis has it`,
    );

  for (let length = 0, idleMs = 0; ;) {
    // A match that has ended has its result in the log, so the read that follows must bring something.
    const hasEnded =
      idleMs > ASK_AFTER_IDLE_MS && (await deployment.match(matchId))?.status !== 'running';
    const { entries, more } = await deployment.log(matchId, length);
    idleMs = entries.length > 0 || idleMs > ASK_AFTER_IDLE_MS ? 0 : idleMs + deployment.readEveryMs;
    length += entries.length;
    const steps = entries.map((entry) => ({ entry, events: replay(entry) }));
    const last = entries.at(-1);
    if (
      last
        ? last.kind === 'end' && !legal && !['failed', 'stopped'].includes(last.status)
        : hasEnded
    )
      throw wentBack();
    yield steps;
    if (!more) await pause(deployment.readEveryMs);
  }
}
