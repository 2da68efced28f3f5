import { inboxMessageSchema, type InboxMessage } from '@cairn/protocol';
import type { Redis } from './connection';
import { channels, keys } from './keys';
import answerLua from './lua/answer.lua';
import inboxLua from './lua/inbox.lua';
import matchLua from './lua/match.lua';
import { Script } from './script';

/** What one read leads to is written as one batch of the log. */
const LETTERS_PER_READ = 500;

const answerScript = new Script(matchLua, answerLua);
const inboxScript = new Script(matchLua, inboxLua);

/** Leaves an answer or a petition for the referee. It is confirmed only when it is in the log. */
export async function sendToInbox(
  redis: Redis,
  matchId: string,
  letter: InboxMessage,
): Promise<'SENT' | 'NO_SUCH_MATCH' | 'MATCH_ENDED'> {
  const args = [channels.answered(matchId), JSON.stringify(letter)];
  return (await answerScript.run(
    redis,
    [keys.match(matchId), keys.inbox(matchId)],
    args,
  )) as 'SENT';
}

/** A letter in the inbox, and when Redis got it. */
export type Received<Sent = InboxMessage> = Sent & { id: string; atMs: number };

export interface Inbox {
  letters: Received[];
  /** The match's time now. */
  nowMs: number;
  /** Whether every letter sent before `nowMs` has been read. */
  drained: boolean;
}

/** The letters after the one with `afterId`. Undefined unless the match is running. */
export async function readInbox(
  redis: Redis,
  matchId: string,
  afterId = '0-0',
): Promise<Inbox | undefined> {
  const reply = await inboxScript.run(
    redis,
    [keys.match(matchId), keys.inbox(matchId)],
    [afterId, LETTERS_PER_READ],
  );
  if (!reply) return undefined;
  const [nowMs, entries] = reply as [number, [string, [string, string, string, string]][]];
  const letters = entries.map(([id, [, atMs, , letter]]) => ({
    ...inboxMessageSchema.parse(JSON.parse(letter)),
    id,
    atMs: Number(atMs),
  }));
  return { letters, nowMs, drained: letters.length < LETTERS_PER_READ };
}
