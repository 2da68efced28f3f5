import { choose, type Choice } from '@cairn/engine';
import { runRules, STRATEGY_LIMIT_MS } from '@cairn/loader';
import type { DirectAsk } from '@cairn/protocol';
import type { Context } from '@cairn/service';
import { sendToInbox } from '@cairn/store';
import type { SeatJob } from './match-cache';

/**
 * Runs a built-in strategy for one move of a phased game, and sends its choice to the referee.
 * With `takesAsks`, the referee may send the seat's next asks straight to this process.
 */
export async function answerAsk(
  { id: worker, redis, metrics }: Context,
  { matchId, game, strategy, matchInfo }: SeatJob,
  { seat, turn, view, actions, memory }: Omit<DirectAsk, 'matchId'>,
  takesAsks: boolean,
): Promise<void> {
  const prompt = { seat, turn, view, memory, actions: actions && (() => structuredClone(actions)) };
  const think = (): Choice => choose(game, strategy, matchInfo.strategyKey, prompt);
  const choice = runRules(game, think, STRATEGY_LIMIT_MS);
  await sendToInbox(redis, matchId, { ...choice, seat, turn, worker, takesAsks });
  metrics.turns++;
}
