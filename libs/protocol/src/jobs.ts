import { matchIdSchema } from '@cairn/engine';
import * as z from 'zod';

const count = z.int().nonnegative();

/**
 * A job's data. In the `stints` queue it says "play this seat for a short while", and or with a turn "make this
 * move for a person who cannot or has not"; in the `asks` queue, "answer for this seat at this turn". It holds no secret, so any dashboard may show it.
 */
export const jobSchema = z.object({ matchId: matchIdSchema, seat: count, turn: count.optional() });
export type Job = z.infer<typeof jobSchema>;

/** What the referee asks of a built-in strategy in a phased game. It stands until the seat's move is in the log. */
export const askSchema = z.object({
  seat: count,
  turn: count,
  view: z.record(z.string(), z.unknown()),
});
export type Ask = z.infer<typeof askSchema>;

/** The deadline that stands in a phased match, in the match's time. */
export const clockSchema = z.object({
  /** As it was first set. */
  dueAtMs: count,
  /** The same, unless it has been extended. */
  deadlineAtMs: count,
  /** How long it gave, which is what an extension gives again. */
  lengthMs: count,
  /** The Redis process under which it was set. It is dropped once the deadline is extended. */
  redisRunId: z.string().optional(),
});
export type Clock = z.infer<typeof clockSchema>;
