import type { Bot, Submit } from '@cairn/arena';
import type { Prompt } from '@cairn/engine';
import { setTimeout } from 'node:timers/promises';

/** A seat of a match that is played on services, as this process reaches it. */
export interface Chair {
  /** Resolves when the seat may move, or to undefined once it never will. */
  nextTurn(): Promise<Prompt | undefined>;
  /** It outlasts any outage, and resolves once the turn is settled or the rules have refused the move. */
  submit(turn: number, move: Parameters<Submit>[0]): ReturnType<Submit>;
}

/** Has a bot play a seat to the end. Its clock runs only while it has the question. */
export async function sit(bot: Pick<Bot, 'ask' | 'move'>, chair: Chair, paceMs = 0): Promise<void> {
  for (let prompt; (prompt = await chair.nextTurn());) {
    const { turn } = prompt;
    if (paceMs > 0) await setTimeout(paceMs, undefined, { ref: false });
    await bot.move(prompt, await bot.ask(prompt), (move) => chair.submit(turn, move));
  }
}
