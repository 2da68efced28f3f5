import { firstIssue, type FindGame, type Rules, type SharedState } from '@cairn/engine';
import { batched, ENDS_ATTEMPT, type MoveRequest, type Reply, type Request } from '@cairn/protocol';
import type { Context } from '@cairn/service';
import { Leases, Moves } from '@cairn/store';

type Answer = Reply['answer'];

interface WaitingMove {
  move: MoveRequest;
  resolve(answer: Answer): void;
}

/** One game's scripts, and its moves that wait for the end of this event-loop pass. */
interface Counter {
  moves: Moves;
  enqueue(waiting: WaitingMove): void;
}

/** Answers players' requests from Redis. It keeps nothing about a match or a seat. */
export class Desk {
  private readonly leases: Leases;
  private readonly counters = new Map<Rules, Counter>();

  constructor(
    private readonly context: Pick<Context, 'redis' | 'metrics' | 'log' | 'onError'>,
    private readonly findGame: FindGame,
  ) {
    this.leases = new Leases(context.redis);
  }

  /** Never rejects. */
  answer(request: Request): Promise<Answer> {
    // Requests would otherwise pile up here for as long as an outage lasts.
    if (this.context.redis.status !== 'ready') return Promise.resolve(unavailable('Redis is away'));
    return this.route(request).catch((error: Error) => this.failed(error));
  }

  private async route(request: Request): Promise<Answer> {
    switch (request.type) {
      case 'claim': {
        const lease = await this.leases.claim(request);
        return lease ? { lease } : { refused: 'SEAT_TAKEN' };
      }
      case 'renew': {
        const held = await this.leases.renew(request, request.lease);
        return held ? { lease: request.lease } : { refused: 'LEASE_LOST' };
      }
      case 'release':
        await this.leases.release(request, request.lease);
        return { lease: request.lease };
      case 'look':
      case 'move': {
        const game = this.findGame(request.game, request.gameVersion);
        if (!game?.shared) return { refused: 'UNKNOWN_GAME' };
        const { moves, enqueue } = this.counterOf(game.rules, game.shared);
        if (request.type === 'look') return moves.look(request);
        const action = game.rules.action.safeParse(request.action);
        if (!action.success) return { refused: 'BAD_ACTION', reason: firstIssue(action.error) };
        return new Promise((resolve) =>
          enqueue({ move: { ...request, action: action.data }, resolve }),
        );
      }
    }
  }

  private counterOf(rules: Rules, shared: SharedState): Counter {
    let counter = this.counters.get(rules);
    if (!counter) {
      const moves = new Moves(this.context.redis, { rules, shared });
      counter = { moves, enqueue: batched((batch) => void this.commit(moves, batch)) };
      this.counters.set(rules, counter);
    }
    return counter;
  }

  private async commit(moves: Moves, batch: WaitingMove[]): Promise<void> {
    const { answers, committed } = await moves.commit(batch.map(({ move }) => move));
    this.context.metrics.turns += committed;
    batch.forEach(({ move, resolve }, at) => {
      const answer = answers[at]!;
      if ('refused' in answer) this.noteRefusal(move, answer.refused, answer.reason);
      resolve(answer);
    });
  }

  private noteRefusal(
    { matchId, seat, turn }: MoveRequest,
    refused: string,
    reason?: string,
  ): void {
    const { metrics, log, onError } = this.context;
    metrics.refused(refused);
    if (reason) onError(reason);
    else if (refused !== 'MATCH_ENDED' && ENDS_ATTEMPT.has(refused))
      log.info({ matchId, seat, turn, refused }, 'move refused');
  }

  private failed(error: Error): Answer {
    this.context.onError(error);
    return unavailable(error.message);
  }
}

function unavailable(reason: string): Answer {
  return { refused: 'UNAVAILABLE', reason };
}
