import { inboxMessageSchema, type InboxMessage } from '@cairn/protocol';
import type { Redis } from './connection';
import { channels, keys } from './keys';
import sendLua from './lua/inbox-send.lua';
import readLua from './lua/inbox-read.lua';
import matchLua from './lua/match.lua';
import { Script } from './script';

/** This also limits a batch of the log, because each read leads to one write. */
const MESSAGES_PER_READ = 500;

const sendScript = new Script(matchLua, sendLua);
const readScript = new Script(matchLua, readLua);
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
  const messages = entries.map(([id, [, atMs, , message]]) => ({
    ...deserialize(message),
    id,
    atMs: Number(atMs),
  }));
  return { messages, nowMs, drained: messages.length < MESSAGES_PER_READ };
}

/** In Redis the correlation id is named `receipt`, which services of earlier releases expect. */
function serialize({ correlationId, ...message }: InboxMessage): string {
  return JSON.stringify({ ...message, receipt: correlationId });
}

function deserialize(json: string): InboxMessage {
  const { receipt, ...message } = JSON.parse(json);
  return inboxMessageSchema.parse({ ...message, correlationId: receipt });
}
