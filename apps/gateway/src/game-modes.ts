import type { Game, Seat } from '@cairn/engine';
import type { Answer, NextTurn } from '@cairn/protocol';
import { phaseDeadlineAtMs, seatDeadlineAtMs } from '@cairn/service';
import { appendLeave, readSeatWorkers } from '@cairn/store';
import type { ApiContext } from './api/context';
import { sendToBag } from './api/send-to-bag';
import { sendToReferee } from './api/send-to-referee';
import type { Feed } from './feeds/feed';

const MAX_WORKERS_SHOWN = 100;

/** Everything that the gateway does differently for phased and for free-running games. */
export interface GameMode {
  /** The seat's next turn, as far as this gateway knows without asking Redis. */
  expectedTurn(context: ApiContext, feed: Feed, seat: Seat): number;
  /** Resolves once the move is in the log, to the seat's next turn if it may move again at once. It rejects if the move is refused. */
  sendMove(
    context: ApiContext,
    feed: Feed,
    move: Answer,
    isInLog: () => boolean,
  ): Promise<NextTurn | undefined>;
  /** Resolves once the log says that the seat's player has left. It may reject if that is refused. */
  sendLeave(context: ApiContext, feed: Feed, seat: Seat): Promise<void>;
  /** How often the log of a watched match is read. */
  pollEveryMs: number;
  /** The default pause before each move of a bot at a table. */
  tablePaceMs: number;
  /** The match's time at the current deadline, for a seat or for a spectator. */
  deadlineAtMs(feed: Feed, seat?: Seat): number | undefined;
  /** Whether a player service makes this move, so that the person is not asked for it. */
  isAutomatic?(game: Game, view: object): boolean;
  /** By seat: the player process that moved last. */
  readWorkers?(feed: Feed): Promise<string[]>;
}

const phased: GameMode = {
  expectedTurn: (_context, { replica }, seat) => replica.match.turnOf(seat),
  async sendMove(context, feed, move, isInLog) {
    await sendToReferee(context, feed, move, isInLog);
    return feed.nextTurnOf(move.seat);
  },
  sendLeave: (context, feed, seat) =>
    sendToReferee(context, feed, { kind: 'leave', seat }, () => feed.replica.left.has(seat)),
  // The referee publishes each change, so polling only makes up for a lost event.
  pollEveryMs: 1000,
  tablePaceMs: 400,
  deadlineAtMs: ({ replica, clock }) => phaseDeadlineAtMs(replica.match, clock),
};

const freeRunning: GameMode = {
  expectedTurn: ({ seatLeases }, { matchId, replica }, seat) =>
    seatLeases.nextTurn(matchId, seat) ?? replica.match.turnOf(seat),
  sendMove: sendToBag,
  sendLeave: ({ redis }, feed, seat) =>
    appendLeave(redis, feed.matchId, seat).then(() => feed.refresh()),
  pollEveryMs: 100,
  // These bots race against people, so they are slower than bots that take turns.
  tablePaceMs: 2500,
  deadlineAtMs: ({ replica, matchInfo }, seat) =>
    seat === undefined ? undefined : seatDeadlineAtMs(matchInfo, replica.lastActs.get(seat)?.atMs),
  isAutomatic: (game, view) => game.forcedAction?.(view) !== undefined,
  readWorkers: ({ executor, matchId, replica }) =>
    readSeatWorkers(
      executor.redis,
      matchId,
      Math.min(replica.match.names.length, MAX_WORKERS_SHOWN),
    ),
};

export const GAME_MODES = [phased, freeRunning];

export function modeOf(game: Game): GameMode {
  return game.freeRunning ? freeRunning : phased;
}
