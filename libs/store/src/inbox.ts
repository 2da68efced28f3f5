import { parseQuickly } from '@cairn/engine';
import { inboxMessageSchema, type InboxMessage } from '@cairn/protocol';
import { BatchedScript } from './batched-script';
import type { Redis } from './connection';
import { channels, keys } from './keys';
import sendLua from './lua/inbox-send.lua';
import readLua from './lua/inbox-read.lua';
import matchLua from './lua/match.lua';

/** This also limits a batch of the log, because each read leads to one write. */
const MESSAGES_PER_READ = 500;

const sendScript = new BatchedScript(matchLua, sendLua);
const readScript = new BatchedScript(matchLua, readLua);
const inboxKeys = (matchId: string): string[] => [keys.match(matchId), keys.inbox(matchId)];

/** Puts a move or a command in the inbox for the referee. It counts only once it is in the log. */
export async function sendToInbox(
  redis: Redis,
  matchId: string,
  message: InboxMessage,
): Promise<'SENT' | 'NO_SUCH_MATCH' | 'MATCH_ENDED'> {
  const args = [channels.answered(matchId), serialize(message)];
  return (await sendScript.run(redis, inboxKeys(matchId), args)) as 'SENT';
}

/** A message in the inbox, and when Redis got it. */
export type Received<Sent = InboxMessage> = Sent & { id: string; atMs: number };

export interface Inbox {
  messages: Received[];
  /** The match's time now. */
  nowMs: number;
  /** Whether every message sent before `nowMs` has been read. */
  drained: boolean;
}

/** Reads the messages after `afterId`. Returns undefined unless the match is running. */
export async function readInbox(
  redis: Redis,
  matchId: string,
  afterId = '0-0',
): Promise<Inbox | undefined> {
  const reply = await readScript.run(redis, inboxKeys(matchId), [afterId, MESSAGES_PER_READ]);
  if (!reply) return undefined;
  const [nowMs, entries] = reply as [number, [string, [string, string, string, string]][]];
  const messages = entries.map(([id, [, atMs, , json]]) =>
    deserialize(JSON.parse(json), id, Number(atMs)),
  );
  return { messages, nowMs, drained: messages.length < MESSAGES_PER_READ };
}

/**
 * Takes the messages after `afterId` from some `answered` events. It returns undefined if the events leave
 * a gap, or come from an earlier release and so have no message. The inbox must then be read.
 */
export function messagesInEvents(
  events: readonly string[],
  afterId: string,
): Received[] | undefined {
  const messages: Received[] = [];
  for (const event of events) {
    if (event === '') return undefined;
    const [previousId, id, atMs, stored] = JSON.parse(event);
    const lastId = messages.at(-1)?.id ?? afterId;
    if (isAfter(previousId, lastId)) return undefined;
    if (isAfter(id, lastId)) messages.push(deserialize(stored, id, atMs));
  }
  return messages.length <= MESSAGES_PER_READ ? messages : undefined;
}

/** A stream's id is a time and a sequence number, as in `1700000000000-3`. */
function isAfter(id: string, other: string): boolean {
  const sequenceOf = (text: string): number => Number(text.slice(text.indexOf('-') + 1));
  return (parseInt(id) - parseInt(other) || sequenceOf(id) - sequenceOf(other)) > 0;
}

/** In Redis the correlation id is named `receipt`, which services of earlier releases expect. */
function serialize({ correlationId, ...message }: InboxMessage): string {
  return JSON.stringify({ ...message, receipt: correlationId });
}

function deserialize(stored: Record<string, unknown>, id: string, atMs: number): Received {
  stored['correlationId'] = stored['receipt'];
  const { data, error } = parseQuickly(inboxMessageSchema, stored);
  if (error) throw error;
  return Object.assign(data, { id, atMs });
}
