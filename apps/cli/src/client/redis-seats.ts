import { Refusal, type Match, type Seat } from '@cairn/engine';
import { moveOnce, type BagClient } from '@cairn/client';
import { ENDS_ATTEMPT, type SeatStatus } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { sendToInbox, type Redis } from '@cairn/store';
import type { SeatClient } from './seat-client';

const POLL_EVERY_MS = 5;
const RETRY_AFTER_MS = 100;
const RESEND_AFTER_MS = 3000;

/** Plays a seat of a phased game through the referee's inbox. Moves are first checked against `match`. */
export function inboxSeat(redis: Redis, match: Match, seat: Seat, ended: AbortSignal): SeatClient {
  const isAsked = (): boolean => match.waiting().includes(seat);
  return {
    async nextTurn() {
      while (!isAsked() && !ended.aborted) await pause(POLL_EVERY_MS);
      return ended.aborted ? undefined : match.prompt(seat);
    },

    async submit(turn, move) {
      const isOpen = (): boolean => match.turnOf(seat) === turn && isAsked() && !ended.aborted;
      for (let sentAtMs = -Infinity; isOpen(); await pause(POLL_EVERY_MS)) {
        if (performance.now() - sentAtMs < RESEND_AFTER_MS) continue;
        const refusal = move.fault ? undefined : match.tryOut(seat, move.action);
        if (refusal) return refusal;
        sentAtMs = performance.now();
        // A full Redis refuses the write. It is then retried like a lost one.
        await sendToInbox(redis, match.header.matchId, { ...move, seat, turn }).catch(
          () => undefined,
        );
      }
      return undefined;
    },
  };
}

/** Plays a seat of a free-running game through the bag service, as a player service would. */
export function bagSeat(bag: BagClient, match: Match, seat: Seat, ended: AbortSignal): SeatClient {
  const { matchId, game, gameVersion } = match.header;
  const fixedView = match.game.freeRunning?.fixedView?.(match.state);
  const address = { matchId, game, gameVersion, seat };
  let lastStatus: SeatStatus | undefined;
  return {
    async nextTurn() {
      for (; !ended.aborted; await pause(RETRY_AFTER_MS)) {
        const status = lastStatus ?? (await bag.request({ type: 'look', ...address }));
        lastStatus = undefined;
        if ('refused' in status || status.waitMs !== 0) continue;
        return { seat, turn: status.turn, view: { ...status.view, ...fixedView } };
      }
      return undefined;
    },

    async submit(turn, move) {
      for (; !ended.aborted; await pause(RETRY_AFTER_MS)) {
        const answer = await moveOnce(bag, address, { ...move, turn });
        if (!('refused' in answer)) return void (lastStatus = answer);
        const { refused } = answer;
        if (refused === 'STALE_TURN' || refused === 'MATCH_ENDED') break;
        if (refused === 'SEAT_TAKEN' || ENDS_ATTEMPT.has(refused)) continue;
        // The script returns only the rule's name. To get the reason, replay the log to this turn
        // and try the move.
        while (match.turnOf(seat) < turn && !ended.aborted) await pause(POLL_EVERY_MS);
        const refusal = match.tryOut(seat, move.action);
        return refusal?.rule === refused
          ? refusal
          : new Refusal(refused, 'the rules do not allow it');
      }
      return undefined;
    },
  };
}
