import { choose, type Choice } from '@cairn/engine';
import { runRules, STRATEGY_LIMIT_MS } from '@cairn/loader';
import type { Context } from '@cairn/service';
import { readAsk, sendToInbox } from '@cairn/store';
import type { SeatJob } from './match-cache';

/** Runs a built-in strategy for one move of a phased game, and sends its choice to the referee. */
export async function answerAsk(
  { id: worker, redis, metrics }: Context,
  { matchId, seat, turn, game, strategy, matchInfo }: SeatJob,
): Promise<undefined> {
  const ask = await readAsk(redis, matchId, seat);
  // The ask is gone if this job has run before and its move is in the log.
  if (!ask || ask.turn !== turn) return;
  const { actions } = ask;
  const prompt = { ...ask, actions: actions && (() => structuredClone(actions)) };
  const think = (): Choice => choose(game, strategy, matchInfo.strategyKey, prompt);
  const choice = runRules(game, think, STRATEGY_LIMIT_MS);
  await sendToInbox(redis, matchId, { ...choice, seat, turn, worker });
  metrics.turns++;
}
