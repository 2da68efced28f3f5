import type { SeatPlayer } from '@cairn/arena';
import type { Move, Prompt, Refusal } from '@cairn/engine';
import { setTimeout } from 'node:timers/promises';

export type SeatMove = Pick<Move, 'action' | 'fault'>;

/** A connection to one seat of a match that runs on the services. */
export interface SeatClient {
  /** Resolves when the seat may move, or to undefined when the match is over. */
  nextTurn(): Promise<Prompt | undefined>;
  /** Retries through any outage. Resolves when the turn is over, or to the refusal if the move is illegal. */
  submit(turn: number, move: SeatMove): Promise<Refusal | undefined>;
}

/** Plays a seat until the match ends. Only a bot's thinking counts against its time limit. */
export async function playSeat(player: SeatPlayer, seat: SeatClient, paceMs = 0): Promise<void> {
  for (let prompt; (prompt = await seat.nextTurn());) {
    const { turn } = prompt;
    if (paceMs > 0) await setTimeout(paceMs, undefined, { ref: false });
    await player.move(prompt, await player.ask(prompt), (move) => seat.submit(turn, move));
  }
}
