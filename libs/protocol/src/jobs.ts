import { matchIdSchema } from '@cairn/engine';
import * as z from 'zod';

const word = z.uint32();

/** A job's data: "play this seat for a short while". It holds no secret, so any dashboard may show it. */
export const stintSchema = z.object({ matchId: matchIdSchema, seat: z.int().nonnegative() });
export type Stint = z.infer<typeof stintSchema>;

/** What a player service is told of a match: no seed, and none of the hidden configuration. */
export const briefingSchema = z.object({
  game: z.string(),
  gameVersion: z.int(),
  /** By seat. */
  strategies: z.array(z.string()),
  strategyKey: z.tuple([word, word, word, word]),
  paceMs: z.int().nonnegative(),
  /** The part of the view that is the same for every seat and turn. */
  fixedView: z.record(z.string(), z.unknown()),
});
export type Briefing = z.infer<typeof briefingSchema>;
