import { matchIdSchema } from '@cairn/engine';
import * as z from 'zod';

const word = z.uint32();
const count = z.int().nonnegative();

/**
 * A job's data. In the `stints` queue it says "play this seat for a short while", and in the `asks`
 * queue "answer for this seat at this turn". It holds no secret, so any dashboard may show it.
 */
export const jobSchema = z.object({ matchId: matchIdSchema, seat: count, turn: count.optional() });
export type Job = z.infer<typeof jobSchema>;

/** What the referee asks of a seat in a phased game. It stands until the seat's move is in the log. */
export const askSchema = z.object({
  seat: count,
  turn: count,
  view: z.record(z.string(), z.unknown()),
  /** In the match's time. A built-in strategy has no deadline. */
  deadlineAtMs: count.optional(),
  /** The Redis process under which the deadline was set. It is dropped once the deadline is extended. */
  redisRunId: z.string().optional(),
  /** Why the seat's last answer was not taken. */
  refusal: z.object({ rule: z.string(), reason: z.string() }).optional(),
});
export type Ask = z.infer<typeof askSchema>;

/** A seat's answer to an ask. */
export const answerSchema = z.object({
  seat: count,
  turn: count,
  action: z.unknown(),
  memory: z.unknown().optional(),
  /** The player process, if one answered. */
  worker: z.string().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

/** How a match is to be played. Player services read it, so it has no seed, and none of the hidden configuration. */
export const briefingSchema = z.object({
  game: z.string(),
  gameVersion: z.int(),
  /** By seat. */
  strategies: z.array(z.string()),
  strategyKey: z.tuple([word, word, word, word]),
  paceMs: count,
  /** How long a seat with no built-in strategy has for a move. Without it, there is no limit. */
  moveTimeoutMs: count.optional(),
  /** The part of the view that is the same for every seat and turn. */
  fixedView: z.record(z.string(), z.unknown()),
});
export type Briefing = z.infer<typeof briefingSchema>;
