import type { Game } from '@cairn/engine';
import type { LookRequest, MoveRequest, SeatStatus, Refused } from '@cairn/protocol';
import { inOneWrite, type Redis } from './connection';
import { keys } from './keys';
import { LEASE_MS } from './leases';
import commitLua from './lua/commit.lua';
import entriesLua from './lua/entries.lua';
import lookLua from './lua/look.lua';
import matchLua from './lua/match.lua';
import randomLua from './lua/random.lua';
import requestLua from './lua/request.lua';
import seatLua from './lua/seat.lua';
import stateLua from './lua/state.lua';
import { gameTag } from './matches';
import { isPackable, memoryInRow, packBatch, readAnswers } from './packing';
import { Script } from './script';

/** Limits how long one script call blocks Redis. */
export const MAX_MOVES_PER_CALL = 64;

/** The answer of a move that is left out of every call. */
const NOT_PACKABLE: Refused = {
  refused: 'BAD_REQUEST',
  reason: "a move's attempt, lease, worker and memory may not contain a zero byte",
};

const BATCH_KEYS = [keys.match, keys.state, keys.log, keys.workers];

export type MoveToCommit = Omit<MoveRequest, 'id' | 'type' | 'game' | 'gameVersion'>;

export interface Committed {
  /** One for each move, in the order given. */
  answers: (SeatStatus | Refused)[];
  /** How many moves went into the logs. */
  committed: number;
}

/** Reads the seats and commits the moves of one free-running game in Redis. */
export class Moves {
  private readonly tag: string;
  private readonly commitScript: Script;
  private readonly lookScript: Script;

  constructor(
    private readonly redis: Redis,
    readonly game: Game,
  ) {
    const helpers = [matchLua, stateLua, randomLua, game.freeRunning!.lua, seatLua];
    this.tag = gameTag({ game: game.name, gameVersion: game.version });
    this.commitScript = new Script(...helpers, requestLua, entriesLua, commitLua);
    this.lookScript = new Script(...helpers, lookLua);
  }

  async look({
    matchId,
    seat,
  }: Pick<LookRequest, 'matchId' | 'seat'>): Promise<SeatStatus | Refused> {
    const scriptKeys = [keys.match(matchId), keys.state(matchId)];
    const reply = await this.lookScript.runForBytes(this.redis, scriptKeys, [this.tag, seat]);
    const answer = readAnswers(reply as Buffer, this.game)[0]!;
    return 'refused' in answer ? answer : { ...answer, memory: memoryInRow(reply as Buffer) };
  }

  /** Commits moves of any matches in one round trip. */
  async commit(moves: readonly MoveToCommit[]): Promise<Committed> {
    const result: Committed = { answers: Array(moves.length).fill(NOT_PACKABLE), committed: 0 };
    const calls = planCalls(moves, this.redis.isCluster);
    await Promise.all(
      inOneWrite(this.redis, () => calls.map((call) => this.run(call, moves, result))),
    );
    return result;
  }

  private async run(call: Call, moves: readonly MoveToCommit[], result: Committed): Promise<void> {
    const scriptKeys: string[] = [];
    const batches = call.map((positions) => positions.map((at) => moves[at]!));
    for (const batch of batches) {
      const { matchId } = batch[0]!;
      for (const key of BATCH_KEYS) scriptKeys.push(key(matchId));
      for (const { seat } of batch) scriptKeys.push(keys.seatLease(matchId, seat));
    }
    try {
      const args = [this.tag, LEASE_MS, ...batches.map(packBatch)];
      const reply = await this.commitScript.runForBytes(this.redis, scriptKeys, args);
      const [committed, bytes] = reply as [number, Buffer];
      const answers = readAnswers(bytes, this.game);
      result.committed += committed;
      let next = 0;
      for (const positions of call)
        for (const at of positions) result.answers[at] = answers[next++]!;
    } catch (error) {
      for (const at of call.flat())
        result.answers[at] = { refused: 'UNAVAILABLE', reason: (error as Error).message };
    }
  }
}

/** One script call. It has a batch for each match, and a batch lists the indexes of its moves. */
type Call = number[][];

/**
 * In a cluster, a call can touch only one match. Otherwise matches share a call, to spread its
 * fixed cost.
 */
function planCalls(moves: readonly MoveToCommit[], isCluster: boolean): Call[] {
  const byMatch = new Map<string, number[]>();
  moves.forEach((move, at) => {
    if (!isPackable(move)) return;
    if (!byMatch.get(move.matchId)?.push(at)) byMatch.set(move.matchId, [at]);
  });

  const calls: Call[] = [];
  let room = 0;
  for (const positions of byMatch.values()) {
    for (let from = 0; from < positions.length; from += MAX_MOVES_PER_CALL) {
      const batch = positions.slice(from, from + MAX_MOVES_PER_CALL);
      if (isCluster || batch.length > room) [calls[calls.length], room] = [[], MAX_MOVES_PER_CALL];
      calls.at(-1)!.push(batch);
      room -= batch.length;
    }
  }
  return calls;
}
