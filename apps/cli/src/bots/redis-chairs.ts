import { Refusal, type Match, type Seat } from '@cairn/engine';
import { moveOnce, type BagClient } from '@cairn/client';
import { ENDS_ATTEMPT, type SeatStatus } from '@cairn/protocol';
import { pause } from '@cairn/service';
import { sendToInbox, type Redis } from '@cairn/store';
import type { Chair } from './chair';

const LOOK_EVERY_MS = 5;
const RETRY_AFTER_MS = 100;
const SEND_AGAIN_AFTER_MS = 3000;

/** In a phased game. `match` follows the log, and so says whose move it is, and what the referee will allow. */
export function inboxChair(redis: Redis, match: Match, seat: Seat, over: AbortSignal): Chair {
  const { rules, state, header } = match;
  const isAsked = (): boolean => !rules.outcome(state) && rules.waiting(state).includes(seat);
  return {
    async nextTurn() {
      while (!isAsked() && !over.aborted) await pause(LOOK_EVERY_MS);
      return over.aborted
        ? undefined
        : { seat, turn: match.turnOf(seat), view: rules.view(state, seat) };
    },

    async submit(turn, move) {
      for (
        let sentAtMs = -Infinity;
        match.turnOf(seat) === turn && isAsked() && !over.aborted;
        await pause(LOOK_EVERY_MS)
      ) {
        if (performance.now() - sentAtMs < SEND_AGAIN_AFTER_MS) continue;
        const refusal = move.fault ? undefined : match.tryOut(seat, move.action);
        if (refusal) return refusal;
        sentAtMs = performance.now();
        // A full Redis refuses it for now.
        await sendToInbox(redis, header.matchId, { ...move, seat, turn }).catch(() => undefined);
      }
      return undefined;
    },
  };
}

/** In a free-running game, this process takes the player service's place towards the bag service. */
export function bagChair(
  bag: BagClient,
  match: Match,
  fixedView: object | undefined,
  seat: Seat,
  over: AbortSignal,
): Chair {
  const { matchId, game, gameVersion } = match.header;
  const place = { matchId, game, gameVersion, seat };
  let answered: SeatStatus | undefined;
  return {
    async nextTurn() {
      for (; !over.aborted; await pause(RETRY_AFTER_MS)) {
        const reading = answered ?? (await bag.request({ type: 'look', ...place }));
        answered = undefined;
        if ('refused' in reading || reading.waitMs !== 0) continue;
        return { seat, turn: reading.turn, view: { ...reading.view, ...fixedView } };
      }
      return undefined;
    },

    async submit(turn, move) {
      for (; !over.aborted; await pause(RETRY_AFTER_MS)) {
        const answer = await moveOnce(bag, place, { ...move, turn });
        if (!('refused' in answer)) return void (answered = answer);
        const { refused } = answer;
        if (refused === 'STALE_TURN' || refused === 'MATCH_ENDED') break;
        if (refused === 'SEAT_TAKEN' || ENDS_ATTEMPT.has(refused)) continue;
        // The script gives only the rule's name. The rules have the words, once the log has been read this far.
        while (match.turnOf(seat) < turn && !over.aborted) await pause(LOOK_EVERY_MS);
        const refusal = match.tryOut(seat, move.action);
        return refusal?.rule === refused
          ? refusal
          : new Refusal(refused, 'the rules do not allow it');
      }
      return undefined;
    },
  };
}
