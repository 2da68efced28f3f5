import type { Game } from '@cairn/engine';
import type { LookRequest, MoveRequest, Reading, Refused } from '@cairn/protocol';
import type { Redis } from 'ioredis';
import { keys } from './keys';
import commitLua from './lua/commit.lua';
import lookLua from './lua/look.lua';
import matchLua from './lua/match.lua';
import randomLua from './lua/random.lua';
import seatLua from './lua/seat.lua';
import stateLua from './lua/state.lua';
import { gameTag } from './matches';
import { Script } from './script';

/** Bounds how long one script holds Redis. */
const MAX_MOVES_PER_CALL = 200;

export type MoveToCommit = Omit<MoveRequest, 'id' | 'type' | 'game' | 'gameVersion'>;

export interface Committed {
  /** One for each move, in the order given. */
  answers: (Reading | Refused)[];
  /** How many moves were new: neither refused nor repeats. */
  committed: number;
}

/** One free-running game's seats in Redis: looks at them, and commits their moves. */
export class Moves {
  private readonly tag: string;
  private readonly commitScript: Script;
  private readonly lookScript: Script;

  constructor(
    private readonly redis: Redis,
    { rules, shared }: Required<Pick<Game, 'rules' | 'shared'>>,
  ) {
    const helpers = [matchLua, stateLua, randomLua, shared.lua, seatLua];
    this.tag = gameTag({ game: rules.name, gameVersion: rules.version });
    this.commitScript = new Script(...helpers, commitLua);
    this.lookScript = new Script(...helpers, lookLua);
    this.commitScript.defineOn(redis);
  }

  async look({ matchId, seat }: Pick<LookRequest, 'matchId' | 'seat'>): Promise<Reading | Refused> {
    const scriptKeys = [keys.match(matchId), keys.state(matchId)];
    return JSON.parse(
      (await this.lookScript.run(this.redis, scriptKeys, [this.tag, seat])) as string,
    );
  }

  /** Commits moves of any matches in one round trip, with one script call for each match. */
  async commit(moves: readonly MoveToCommit[]): Promise<Committed> {
    const calls = groupByMatch(moves);
    const pipeline = this.redis.pipeline();
    for (const { matchId, positions } of calls) {
      const scriptKeys = [keys.match, keys.state, keys.log, keys.workers].map((key) =>
        key(matchId),
      );
      const args: (string | number)[] = [this.tag];
      for (const at of positions) {
        const { seat, turn, attempt, lease, worker, action, memory } = moves[at]!;
        scriptKeys.push(keys.seatLease(matchId, seat));
        args.push(seat, turn, attempt, lease, worker, JSON.stringify(action), memory);
      }
      this.commitScript.addTo(pipeline, scriptKeys, args);
    }

    const result: Committed = { answers: [], committed: 0 };
    (await pipeline.exec())?.forEach(([error, reply], call) => {
      const [committed, json] = error ? [0, '[]'] : (reply as [number, string]);
      const answers = JSON.parse(json) as Committed['answers'];
      result.committed += committed;
      calls[call]!.positions.forEach((at, move) => {
        result.answers[at] = answers[move] ?? { refused: 'UNAVAILABLE', reason: error?.message };
      });
    });
    return result;
  }
}

interface Call {
  matchId: string;
  /** Where this call's moves are in the whole list. */
  positions: number[];
}

function groupByMatch(moves: readonly MoveToCommit[]): Call[] {
  const calls: Call[] = [];
  const open = new Map<string, Call>();
  moves.forEach(({ matchId }, at) => {
    const call = open.get(matchId);
    if (call && call.positions.length < MAX_MOVES_PER_CALL) {
      call.positions.push(at);
    } else {
      calls.push({ matchId, positions: [at] });
      open.set(matchId, calls.at(-1)!);
    }
  });
  return calls;
}
