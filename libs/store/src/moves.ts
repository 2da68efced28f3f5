import type { Game } from '@cairn/engine';
import type { LookRequest, MoveRequest, Reading, Refused } from '@cairn/protocol';
import { inOneWrite, type Redis } from './connection';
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
  /** How many moves went into the logs. */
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
  }

  async look({ matchId, seat }: Pick<LookRequest, 'matchId' | 'seat'>): Promise<Reading | Refused> {
    const scriptKeys = [keys.match(matchId), keys.state(matchId)];
    return JSON.parse(
      (await this.lookScript.run(this.redis, scriptKeys, [this.tag, seat])) as string,
    );
  }

  /** Commits moves of any matches in one round trip, with one script call for each match. */
  async commit(moves: readonly MoveToCommit[]): Promise<Committed> {
    const result: Committed = { answers: [], committed: 0 };
    const commitCall = async ({ matchId, positions }: Call): Promise<void> => {
      const { answers, committed } = await this.commitMatch(
        matchId,
        positions.map((at) => moves[at]!),
      );
      result.committed += committed;
      positions.forEach((at, move) => (result.answers[at] = answers[move]!));
    };
    await Promise.all(inOneWrite(this.redis, () => groupByMatch(moves).map(commitCall)));
    return result;
  }

  private async commitMatch(matchId: string, moves: MoveToCommit[]): Promise<Committed> {
    const scriptKeys = [keys.match, keys.state, keys.log, keys.workers].map((key) => key(matchId));
    const args: (string | number)[] = [this.tag];
    for (const { seat, turn, attempt, lease, worker = '', action, memory, fault = '' } of moves) {
      scriptKeys.push(keys.seatLease(matchId, seat));
      args.push(seat, turn, attempt, lease, worker, JSON.stringify(action), memory, fault);
    }
    try {
      const [committed, answers] = (await this.commitScript.run(this.redis, scriptKeys, args)) as [
        number,
        string,
      ];
      return { committed, answers: JSON.parse(answers) };
    } catch (error) {
      return {
        committed: 0,
        answers: moves.map(() => ({ refused: 'UNAVAILABLE', reason: (error as Error).message })),
      };
    }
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
