import * as z from 'zod';

const count = z.int().nonnegative();

const word = z.uint32();

/** How a match is to be played. Player services read it, so it has no seed, and none of the hidden configuration. */
export const matchInfoSchema = z.object({
  game: z.string(),
  gameVersion: z.int(),
  /** For a user's game: a hash of the code that the match began with. */
  codeHash: z.string().optional(),
  /** By seat. */
  strategies: z.array(z.string()),
  strategyKey: z.tuple([word, word, word, word]),
  paceMs: count,
  /** How long a seat with no built-in strategy has for a move. Without it, there is no limit. */
  moveTimeoutMs: count.optional(),
  /** The referee stops the match at this Unix time, or once its log is this long. */
  bounds: z.object({ untilMs: count, length: count }).optional(),
  /** About how much of Redis's memory the match took at its start. */
  bytes: count.optional(),
  /** The part of the view that is the same for every seat and turn. */
  fixedView: z.record(z.string(), z.unknown()),
});
export type MatchInfo = z.infer<typeof matchInfoSchema>;
