import type { Act, Notice, Seat } from '@cairn/engine';
import type { Answer, Ask, Checkpoint, Clock, Acknowledgements } from '@cairn/protocol';
import { askField, CHECKPOINT_FIELD, CLOCK_FIELD, memoryField } from './asks';
import { BatchedScript } from './batched-script';
import type { Redis } from './connection';
import { ticketField } from './access';
import { channels, keys } from './keys';
import { entryOf, type StoredMove } from './log';
import appendLua from './lua/append.lua';
import matchLua from './lua/match.lua';

const appendScript = new BatchedScript(matchLua, appendLua);

/** Everything that the referee has decided since its last write. */
export interface Decision {
  entries: (Act | Notice)[];
  /** The answers that became moves. Their strategy memories and workers are stored. */
  accepted: Answer[];
  /** By seat: a new ask, or undefined to delete the ask. */
  asks: Map<Seat, Ask | undefined>;
  /** A new clock, null to delete the clock, or undefined to leave it. */
  clock?: Clock | null;
  /** Given for a user's game. */
  checkpoint?: Checkpoint;
  /** By the hash of a ticket: the seat that it has joined. */
  seated: Map<string, Seat>;
  /** The ids of the messages to delete from the inbox. */
  processedIds: string[];
  acks: Acknowledgements;
}

/** The lease and log length that fence a write, and the match's progress after it. */
export interface LogPosition {
  lease: string;
  /** The log's length before the decision. */
  length: number;
  /** After the decision: the match's turns, and whether it is over. */
  turns: number;
  frozen: boolean;
}

/** Writes a decision atomically. It is refused if the lease is lost or the log's length has changed. */
export async function appendDecision(
  redis: Redis,
  matchId: string,
  { lease, length, turns, frozen }: LogPosition,
  decision: Decision,
): Promise<'APPENDED' | 'NO_SUCH_MATCH' | 'MATCH_ENDED' | 'LEASE_LOST' | 'STALE_LOG'> {
  const { entries, accepted, processedIds, acks } = decision;
  const workers = [...new Set(accepted.flatMap(({ worker }) => worker ?? []))];
  const change = {
    count: entries.length,
    atMs: entries[0]?.atMs,
    turns,
    frozen,
    ...fieldsOf(decision),
    workers,
    processedIds,
  };
  const { match, state, log, inbox, refereeLease } = keys;
  const scriptKeys = [match, state, log, keys.workers, inbox, refereeLease].map((key) =>
    key(matchId),
  );
  const args = [
    lease,
    length,
    JSON.stringify(entries.map(stored)),
    JSON.stringify(change),
    channels.decided(matchId),
    JSON.stringify(acks),
    channels.appended(matchId),
    JSON.stringify({ clock: decision.clock, checkpoint: decision.checkpoint }),
  ];
  return (await appendScript.run(redis, scriptKeys, args)) as 'APPENDED';
}

/** What a gateway learns of a decision from its `appended` event, which spares it a read. */
export interface Appended extends Pick<Decision, 'entries' | 'acks' | 'clock' | 'checkpoint'> {
  /** The log's length before the decision. */
  length: number;
  /** The match's time when the decision was written. */
  nowMs: number;
}

export function parseAppended(event: string): Appended {
  const [length, nowMs, atMs, batch, acks, { clock, checkpoint }] = JSON.parse(event);
  const entries = (batch as (StoredMove | Notice)[]).map((each) => entryOf(each, atMs));
  return { length, nowMs, entries, acks, clock, checkpoint };
}

function stored(entry: Act | Notice): StoredMove | Notice {
  if (entry.kind !== 'act') return entry;
  const { seat, turn, action, chance = [], fault } = entry;
  return fault ? [seat, turn, action, chance, fault] : [seat, turn, action, chance];
}

/** What a decision changes in the state hash. */
function fieldsOf({ accepted, asks, clock, checkpoint, seated }: Decision): {
  set: Record<string, string>;
  unset: string[];
} {
  const set: Record<string, string> = {};
  const unset: string[] = [];
  function put(field: string, value: unknown): void {
    if (value === undefined) unset.push(field);
    else set[field] = JSON.stringify(value);
  }
  for (const [seat, ask] of asks) put(askField(seat), ask);
  for (const { seat, memory } of accepted) put(memoryField(seat), memory);
  for (const [ticketHash, seat] of seated) put(ticketField(ticketHash), seat);
  if (clock !== undefined) put(CLOCK_FIELD, clock ?? undefined);
  if (checkpoint) put(CHECKPOINT_FIELD, checkpoint);
  return { set, unset };
}
