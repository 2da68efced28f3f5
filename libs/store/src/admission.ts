import { grouped, Refusal } from '@cairn/engine';
import { MATCH_KINDS, priorityOf, type MatchKind, type MatchSize } from '@cairn/protocol';
import type { Redis } from './connection';
import { keys } from './keys';
import admitLua from './lua/admit.lua';
import { explainMemoryShortage } from './memory';
import { Script } from './script';

const admitScript = new Script(admitLua);

/** A gateway's limits on live matches. */
export interface Budget {
  /** The limit on live matches. `countedWith` in `MATCH_KINDS` says how it applies to each kind. */
  matches: number;
  /** The most seats and bytes that the matches with the priority `bots` may have together. */
  seats: number;
  bytes: number;
}

export interface Candidate extends MatchSize {
  matchId: string;
  kind: MatchKind;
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
  const { countedWith, plural } = MATCH_KINDS[kind];
  const priority = priorityOf(candidate);
  const shortage = await explainMemoryShortage(redis, priority, bytes);
  if (shortage) return new Refusal('REDIS_FULL', shortage);

  const use =
    priority === 'bots' ? { kind, seats: strategies.length, bytes } : { kind, seats: 0, bytes: 0 };
  const answer = await admitScript.run(
    redis,
    [keys.allMatches, keys.liveMatches, keys.budget],
    [
      matchId,
      Date.now(),
      ...(budget ? [JSON.stringify(use), JSON.stringify(budget), countedWith] : []),
    ],
  );
  if (answer === 'ADMITTED' || !budget) return undefined;

  const limit = {
    MATCHES: `${grouped(budget.matches)} live ${plural}`,
    SEATS: `${grouped(budget.seats)} seats in live matches of bots`,
    BYTES: `${grouped(Math.round(budget.bytes / 2 ** 20))} MiB in live matches of bots`,
  }[answer as string];
  return new Refusal('TOO_MANY_MATCHES', `the limit is ${limit}; try again when one has ended`);
}

/** A live match, and how much it has been used. */
export interface MatchActivity {
  matchId: string;
  /** Whether its log is empty. */
  isEmpty: boolean;
  /** When its log last grew, or else when it was created. */
  activeAtMs: number;
}

export async function listLiveMatches(redis: Redis, kind: MatchKind): Promise<MatchActivity[]> {
  const uses = Object.entries(await redis.hgetall(keys.budget));
  const matches = await Promise.all(
    uses
      .filter(([, use]) => JSON.parse(use).kind === kind)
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
  return matches.flat();
}
