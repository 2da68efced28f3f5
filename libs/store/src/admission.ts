import { grouped, Refusal } from '@cairn/engine';
import { priorityOf, type MatchSize, type MatchSummary } from '@cairn/protocol';
import type { Redis } from './connection';
import { keys } from './keys';
import admitLua from './lua/admit.lua';
import { lackOfRoom } from './memory';
import { Script } from './script';

const admitScript = new Script(admitLua);

/** How much a gateway lets be live at once. */
export interface Budget {
  /** The most live matches past which only classes and tables start. It is also the most classes. */
  matches: number;
  /** The most seats and bytes that the matches with the priority `bots` may have together. */
  seats: number;
  bytes: number;
}

export interface Candidate extends MatchSize {
  matchId: string;
  kind: MatchSummary['kind'];
}

/**
 * Lists a match that is about to be created, or explains why there is no room for it now. Without a
 * budget, only Redis's memory is checked. Admitting the same match again changes nothing.
 */
export async function admitMatch(
  redis: Redis,
  candidate: Candidate,
  budget?: Budget,
): Promise<Refusal | undefined> {
  const { matchId, kind, strategies, bytes = 0 } = candidate;
  const priority = priorityOf(candidate);
  const lack = await lackOfRoom(redis, priority, bytes);
  if (lack) return new Refusal('REDIS_FULL', lack);

  const use =
    priority === 'bots' ? { kind, seats: strategies.length, bytes } : { kind, seats: 0, bytes: 0 };
  const answer = await admitScript.run(
    redis,
    [keys.allMatches, keys.liveMatches, keys.budget],
    [matchId, Date.now(), ...(budget ? [JSON.stringify(use), JSON.stringify(budget)] : [])],
  );
  if (answer === 'ADMITTED' || !budget) return undefined;

  const limit = {
    CLASSES: `${grouped(budget.matches)} live classes`,
    MATCHES: `${grouped(budget.matches)} live matches`,
    SEATS: `${grouped(budget.seats)} seats in live matches of bots`,
    BYTES: `${grouped(Math.round(budget.bytes / 2 ** 20))} MiB in live matches of bots`,
  }[answer as string];
  return new Refusal('TOO_MANY_MATCHES', `the limit is ${limit}; try again when one has ended`);
}

/** A live class, and how much it has been used. */
export interface LiveClass {
  matchId: string;
  /** Whether nobody has joined it and no round has been opened. */
  isEmpty: boolean;
  /** When its log last grew, or else when it was created. */
  activeAtMs: number;
}

export async function listLiveClasses(redis: Redis): Promise<LiveClass[]> {
  const uses = Object.entries(await redis.hgetall(keys.budget));
  const classes = await Promise.all(
    uses
      .filter(([, use]) => JSON.parse(use).kind === 'class')
      .map(async ([matchId]) => {
        const fields = ['status', 'length', 'createdAtMs', 'atMs'];
        const [status, length, createdAtMs, atMs] = await redis.hmget(
          keys.match(matchId),
          ...fields,
        );
        const activeAtMs = Number(createdAtMs) + Number(atMs);
        return status === 'running' ? [{ matchId, isEmpty: length === '0', activeAtMs }] : [];
      }),
  );
  return classes.flat();
}
