import type { Act, Seat } from '@cairn/engine';
import { answerSchema, askSchema, type Answer, type Ask } from '@cairn/protocol';
import type { Redis } from 'ioredis';
import { channels, keys } from './keys';
import type { StoredMove } from './log';
import answerLua from './lua/answer.lua';
import appendLua from './lua/append.lua';
import inboxLua from './lua/inbox.lua';
import matchLua from './lua/match.lua';
import { Script } from './script';

const ANSWERS_PER_READ = 2000;

const answerScript = new Script(matchLua, answerLua);
const inboxScript = new Script(matchLua, inboxLua);
const appendScript = new Script(matchLua, appendLua);

const askField = (seat: Seat): string => `ask:${seat}`;
const memoryField = (seat: Seat): string => `memory:${seat}`;

/** What a seat is being asked, if anything, and its strategy's memory. */
export async function readAsk(
  redis: Redis,
  matchId: string,
  seat: Seat,
): Promise<(Ask & { memory: unknown }) | undefined> {
  const [ask, memory] = await redis.hmget(keys.state(matchId), askField(seat), memoryField(seat));
  if (!ask) return undefined;
  return { ...askSchema.parse(JSON.parse(ask)), memory: memory ? JSON.parse(memory) : undefined };
}

/** All the asks that stand in a match. */
export async function readAsks(redis: Redis, matchId: string): Promise<Ask[]> {
  const fields = Object.entries(await redis.hgetall(keys.state(matchId)));
  return fields
    .filter(([field]) => field.startsWith('ask:'))
    .map(([, ask]) => askSchema.parse(JSON.parse(ask)));
}

/** Leaves an answer for the referee. It is confirmed only when it is in the log. */
export async function sendAnswer(
  redis: Redis,
  matchId: string,
  answer: Answer,
): Promise<'SENT' | 'NO_SUCH_MATCH' | 'MATCH_ENDED'> {
  const args = [channels.answered(matchId), JSON.stringify(answer)];
  return (await answerScript.run(
    redis,
    [keys.match(matchId), keys.inbox(matchId)],
    args,
  )) as 'SENT';
}

/** An answer in the inbox, and when Redis got it. */
export interface Received extends Answer {
  id: string;
  atMs: number;
}

export interface Inbox {
  answers: Received[];
  /** The match's time now. */
  nowMs: number;
  /** Whether every answer sent before `nowMs` has been read. */
  drained: boolean;
}

/** The answers after the one with `afterId`. Undefined unless the match is running. */
export async function readInbox(
  redis: Redis,
  matchId: string,
  afterId = '0-0',
): Promise<Inbox | undefined> {
  const reply = await inboxScript.run(
    redis,
    [keys.match(matchId), keys.inbox(matchId)],
    [afterId, ANSWERS_PER_READ],
  );
  if (!reply) return undefined;
  const [nowMs, entries] = reply as [number, [string, [string, string, string, string]][]];
  const answers = entries.map(([id, [, atMs, , answer]]) => ({
    ...answerSchema.parse(JSON.parse(answer)),
    id,
    atMs: Number(atMs),
  }));
  return { answers, nowMs, drained: answers.length < ANSWERS_PER_READ };
}

/** All that a referee has decided since it last wrote. */
export interface Decision {
  /** Each with the answer that it came from, unless it is a default action. */
  moves: { act: Act; answer?: Answer }[];
  /** By seat: a new or changed ask, or undefined where an ask no longer stands. */
  asks: Map<Seat, Ask | undefined>;
  /** The ids of answers that have been dealt with. */
  answered: string[];
}

/** What the referee holds and knows as it writes. */
export interface Standing {
  lease: string;
  /** The log's length before the decision. */
  length: number;
  /** After the decision: the match's turns, and whether it is over. */
  turns: number;
  frozen: boolean;
}

/** Writes a decision, unless the referee has lost its lease or the log has moved on. */
export async function appendDecision(
  redis: Redis,
  matchId: string,
  { lease, length, turns, frozen }: Standing,
  { moves, asks, answered }: Decision,
): Promise<'APPENDED' | 'NO_SUCH_MATCH' | 'MATCH_ENDED' | 'LEASE_LOST' | 'STALE_LOG'> {
  const set: Record<string, string> = {};
  const unset: string[] = [];
  for (const [seat, ask] of asks) {
    if (ask) set[askField(seat)] = JSON.stringify(ask);
    else unset.push(askField(seat));
  }
  for (const { answer } of moves) {
    if (answer) set[memoryField(answer.seat)] = JSON.stringify(answer.memory) ?? '';
  }

  const stored = moves.map(({ act: { seat, turn, action, chance = [], fault } }): StoredMove =>
    fault ? [seat, turn, action, chance, fault] : [seat, turn, action, chance],
  );
  const workers = moves.flatMap(({ answer }) => answer?.worker ?? []);
  const change = {
    count: moves.length,
    atMs: moves[0]?.act.atMs,
    turns,
    frozen,
    set,
    unset,
    workers,
    answered,
  };
  const scriptKeys = [
    keys.match,
    keys.state,
    keys.log,
    keys.workers,
    keys.inbox,
    keys.refereeLease,
  ].map((key) => key(matchId));
  const args = [lease, length, JSON.stringify(stored), JSON.stringify(change)];
  return (await appendScript.run(redis, scriptKeys, args)) as 'APPENDED';
}
